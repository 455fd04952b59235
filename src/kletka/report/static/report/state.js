// What a reader must know to understand the tables: is the tournament over, and what did it decide.

import { notice } from "../controls.js";
import { html } from "../dom.js";
import { number, t, tn } from "../language.js";
import { botWithId, summary } from "./data.js";

export function unfinishedNotice() {
  const { isFinished, games, planned, sprt } = summary;
  const words = sprt
    ? t("This test is unfinished: {games} of at most {planned} games are played.", {
        games,
        planned,
      })
    : t("This tournament is unfinished: {games} of its {planned} games are played.", {
        games,
        planned,
      });
  return !isFinished && notice("warning", words);
}

export function sprtNotice() {
  if (!summary.sprt) return null;
  const { accepted, elo0, elo1, ratio, bound, pairs, repeats, isRepeating, cure } = summary.sprt;
  const values = {
    first: botWithId(0).bot,
    second: botWithId(1).bot,
    elo0: number(elo0, 6),
    elo1: number(elo1, 6),
  };
  const verdicts = {
    H1: t("SPRT: H1 accepted. {first} leads {second} by more than {elo0} Elo.", values),
    H0: t("SPRT: H0 accepted. {first} leads {second} by less than {elo1} Elo.", values),
    repeating: t("SPRT: stopped with no verdict, because the bots repeat their games."),
    undecided: t("SPRT: undecided when the games ran out."),
    running: t("SPRT: no verdict yet."),
  };
  const cures = {
    openings: t("To vary the games, give openings with --openings FILE."),
    moreOpenings: t("To vary the games, give --openings a file with more openings."),
    chance: t("To vary the games, let a bot make some of its choices at random."),
  };
  const state =
    accepted ?? (isRepeating ? "repeating" : summary.isFinished ? "undecided" : "running");
  const details = [
    t(
      "Log-likelihood ratio {ratio}, bounds ±{bound}. Pairs worth 0, ½, 1, 1½ and 2 points: {pairs}.",
      { ratio: number(ratio, 2), bound: number(bound, 2), pairs: pairs.join(", ") },
    ),
    repeats > 0 && t("Not counted, as exact repeats of an earlier pair: {n}.", { n: repeats }),
    repeats > 0 && !accepted && cures[cure],
  ];
  return notice(
    accepted || state === "running" ? "" : "warning",
    html("p", html("b", verdicts[state])),
    html("p", details.filter(Boolean).join(" ")),
  );
}

export function rankingNotice() {
  const { gauntlet, games } = summary.settings;
  const sentences = [
    gauntlet &&
      t("A gauntlet: {bot} plays each of the others, who don’t meet one another.", {
        bot: gauntlet,
      }),
    summary.rankedByElo &&
      t("The bots have played different numbers of games, so they are ranked by Elo."),
    summary.standings.some((row) => row.byes) &&
      tn(
        "A bye, which is a round without an opponent, is worth {n} point.",
        "A bye, which is a round without an opponent, is worth {n} points.",
        games,
      ),
  ].filter(Boolean);
  return sentences.length > 0 && notice("", sentences.join(" "));
}
