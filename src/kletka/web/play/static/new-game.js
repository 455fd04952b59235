// Before a game against a bot: the opponent, who moves first, and the button that starts it.

import { chooser, notice, singlePress } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { reasonWords } from "/static/reasons.js";
import { outputOf, underWay } from "./against-bot.js";
import { encoded, openButton } from "./files.js";
import { keep, kept } from "./kept.js";
import { card } from "./layout.js";
import { call } from "./server.js";

// `place` is as in against-bot.js. `fields()` gives the game's own part of the call that starts it.
// `notes` has a few words on some built-in bots.
export async function newGamePanel({ place, actions, fields, firstLabel, notes = {} }) {
  const ask = (name, values) => call(place.prefix + name, values);
  // These outlast a reload, and a game.
  const choices = kept(`${place.prefix}choices`) ?? { opponent: null, starts: "you" };
  const choose = (changes) => keep(`${place.prefix}choices`, Object.assign(choices, changes));
  const [opponents, missing, complaint] = [html("div"), html("div"), html("div")];

  async function listOpponents() {
    const { builtin, named, problems, uploaded } = await ask("opponents");
    const noted = (name) => (Object.hasOwn(notes, name) ? `${name} — ${notes[name]}` : name);
    const options = [
      ...named.map((name) => [`named:${name}`, name]),
      ...uploaded.map((name) => [`uploaded:${name}`, t("{name} — your module", { name })]),
      ...builtin.map((name) => [`builtin:${name}`, noted(name)]),
    ];
    // The built-in bots run from the weakest to the strongest.
    if (!options.some(([id]) => id === choices.opponent))
      choose({
        opponent: named.length ? options[0][0] : `builtin:${builtin[builtin.length >> 1]}`,
      });
    fill(
      opponents,
      chooser(t("Opponent"), options, choices.opponent, (opponent) => choose({ opponent })),
    );
    const lines = problems.map((problem) => html("p", problem));
    fill(
      missing,
      lines.length > 0 &&
        notice("warning", t("Some opponents can’t be read now, and are left out:"), lines),
    );
  }

  function whileSaying(words, waiting) {
    fill(complaint, notice("", words));
    return waiting.finally(() => fill(complaint));
  }

  async function upload(file) {
    const module = { name: file.name, content: await encoded(file) };
    const answer = await whileSaying(t("Compiling…"), ask("upload", module));
    if (answer.name) choose({ opponent: `uploaded:${answer.name}` });
    else {
      const words = t("{name} doesn’t compile:", { name: file.name });
      fill(complaint, notice("error", words, html("pre", { tabindex: 0 }, answer.complaint)));
    }
    await listOpponents();
  }

  async function start() {
    const isFirst = choices.starts === "lot" ? Math.random() < 0.5 : choices.starts === "you";
    const asked = ask("start", { ...fields(), opponent: choices.opponent, isFirst });
    const { game, failed } = await whileSaying(t("Starting the bot…"), asked).catch(
      async (error) => {
        await listOpponents(); // the chosen one may have gone
        throw error;
      },
    );
    if (failed) {
      const reason = reasonWords(failed.end.reason);
      const words = t("{bot} can’t start a game: {reason}.", { bot: failed.bot, reason });
      fill(complaint, notice("error", words, " ", failed.end.detail, outputOf(failed)));
    } else if (!actions.signal.aborted) location.hash = place.address({ game });
  }

  await actions.run(listOpponents);
  const startButton = singlePress(actions.button(t("Start the game"), start, ".primary"));
  const starters = Object.entries({ you: t("yours"), bot: t("the bot’s"), lot: t("by lot") });
  const unfinished = underWay(place);
  return {
    startButton,
    backLink:
      unfinished &&
      notice(
        "",
        html("a", { href: unfinished.address }, t("Back to your game against {bot}", unfinished)),
      ),
    element: card(
      html(
        "div.row",
        opponents,
        chooser(firstLabel, starters, choices.starts, (starts) => choose({ starts })),
      ),
      html(
        "div.row",
        openButton(t("Your own module…"), "", actions.handler(upload)),
        html("small", t("A source file or a zip, as for a tournament.")),
      ),
      missing,
      complaint,
      html("div.row.last", startButton),
      actions.element, // last, so that the button stays under the pointer when a refusal goes
    ),
  };
}
