// A bot's fault in a game: the referee's words, and what the bot printed.

import { html } from "../dom.js";
import { inLanguage, t } from "../language.js";

export function faultWords(game, side) {
  const words = inLanguage(game.faults[side].words);
  return [html("bdi", game.players[side].bot), words !== "" && `: ${words}`];
}

export function outputCard(game, replay, side) {
  const [output, { bot }] = [replay.output[side], game.players[side]];
  const isCompilers = game.faults[side]?.reason === "compile";
  if (output === null)
    return html(
      "p.card.output",
      t("The bot’s output was left out to keep the file small. See it with"),
      " ",
      html("code", `kletka replay DIR ${game.number}`),
    );
  if (!output) return html("p.card.output.muted", t("{bot} printed nothing.", { bot }));
  return html(
    "div.card.output",
    html(
      "h2",
      isCompilers
        ? t("What the compiler said of {bot}", { bot })
        : t("What {bot} printed", { bot }),
    ),
    html("pre", { tabindex: 0, class: !isCompilers && "tail" }, output),
  );
}
