// Finds bots by a part of their names, whatever the letter case, accents and spaces.

import { notice } from "../controls.js";
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { address, remember } from "../shell.js";
import { rows } from "./data.js";
import { botLink, paged } from "./elements.js";

const BOTS_A_PAGE = 100;
const FEW_BOTS = 10;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function matching(candidates, query) {
  const words = plain(query).split(/[\s_]+/);
  return candidates.filter((row) => words.every((word) => plain(row.bot).includes(word)));
}

// The bot with this name, or the only one that differs from it in case, accents or outer spaces.
export function botNamed(name = "") {
  const alike = rows.filter((row) => plain(row.bot) === plain(name));
  return alike.length === 1 ? alike[0] : alike.find((row) => row.bot === name);
}

export function noSuchBot(name = "") {
  const links = matching(rows, name)
    .slice(0, FEW_BOTS)
    .map((row, i) => [i > 0 && ", ", botLink(row)]);
  return notice(
    "warning",
    html("p", t("This tournament has no bot named “{name}”.", { name })),
    name !== "" && links.length > 0 && html("p", t("Similar names:"), " ", links),
  );
}

// A table with a row for each bot, in pages, under a field that filters it while one types.
// `tableOf` makes the table for some of the bots.
export function botTable(ordered, path, parameters, tableOf) {
  const results = html("div");
  const input = html("input", { type: "search", value: parameters.find, autocomplete: "off" });

  function show(chosen) {
    const found = matching(ordered, input.value);
    const [shown, pages] = paged(found, BOTS_A_PAGE, path, chosen);
    const none = () =>
      html(
        "p.card",
        { role: "status" },
        t("This tournament has no bot named “{name}”.", { name: input.value }),
      );
    fill(results, found.length ? tableOf(shown) : none(), pages);
  }

  input.oninput = () => {
    remember(address(path, { find: input.value }));
    show({ find: input.value });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const found = matching(ordered, input.value);
    const row = found.length === 1 ? found[0] : botNamed(input.value);
    if (row) location.hash = address("bot", { name: row.bot });
  };
  show(parameters);
  return [
    (ordered.length > FEW_BOTS || input.value !== "") &&
      html(
        "form.row.filters",
        { onsubmit },
        html("label.field", html("span", t("Find a bot")), input),
      ),
    results,
  ];
}
