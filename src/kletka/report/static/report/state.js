// What a reader must know to understand the tables: is the tournament over, and what did it decide.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { number, t } from "../language.js";
import { botWithId, summary } from "./data.js";

export function unfinishedNotice() {
  const { isFinished, games, planned, sprt } = summary;
  return !isFinished && notice("warning", t(sprt ? "testUnfinished" : "unfinished", { games, planned }));
}

export function sprtNotice() {
  if (!summary.sprt) return null;
  const { accepted, elo0, elo1, ratio, bound, pairs, repeats, isRepeating, cure } = summary.sprt;
  const names = { first: botWithId(0).bot, second: botWithId(1).bot };
  const state = accepted ?? (isRepeating ? "repeating" : summary.isFinished ? "undecided" : "running");
  const details = [
    t("sprt.figures", { ratio: number(ratio, 2), bound: number(bound, 2), pairs: pairs.join(", ") }),
    repeats > 0 && t("sprt.repeats", { n: repeats }),
    repeats > 0 && !accepted && t(`cure.${cure}`),
  ];
  return notice(
    accepted || state === "running" ? "" : "warning",
    html("p", html("b", t(`sprt.${state}`, { ...names, elo0: number(elo0, 6), elo1: number(elo1, 6) }))),
    html("p", details.filter(Boolean).join(" ")),
  );
}

export function rankingNotice() {
  const { gauntlet, games } = summary.settings;
  const sentences = [
    gauntlet && t("gauntletLead", { bot: gauntlet }),
    summary.rankedByElo && t("rankedByElo"),
    summary.standings.some((row) => row.byes) && t("byeWorth", { n: games }),
  ].filter(Boolean);
  return sentences.length > 0 && notice("", sentences.join(" "));
}
