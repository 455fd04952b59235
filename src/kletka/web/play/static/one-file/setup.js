// Before a game of one file: its statement and settings, and the opponent.

import { toggle } from "/static/controls.js";
import { fill, html } from "/static/dom.js";
import { t } from "/static/language.js";
import { keep, kept } from "../kept.js";
import { boardLayout, card } from "../layout.js";
import { newGamePanel } from "../new-game.js";
import { call } from "../server.js";

// The server has cleaned this HTML.
export const statementOf = ({ statement }) => Object.assign(html("div"), { innerHTML: statement });

function settingField(name, usual, value, onChange) {
  const label = name.replaceAll("_", " ");
  if (typeof usual === "boolean") return toggle(label, value, onChange);
  const inputmode = typeof usual === "number" ? "decimal" : null;
  const input = html("input", { value: `${value}`, placeholder: `${usual}`, inputmode });
  input.onchange = () => onChange(input.value.trim() || undefined);
  return html("label.field", html("span", label), input);
}

export async function setupView(place, actions) {
  const settings = kept(`${place.prefix}settings`) ?? {};
  let title = place.name;
  const [statement, form] = [html("div"), html("div.row.settings")];
  const { element, backLink } = await newGamePanel({
    place,
    actions,
    fields: () => ({ settings }),
    firstLabel: t("First move"),
  });

  // The statement has the settings' values in it, and the game may refuse them.
  async function showRules(chosen) {
    const rules = await call(`${place.prefix}rules`, { settings: chosen });
    fill(statement, statementOf(rules));
    return rules;
  }

  const change = (name) => (value) => {
    keep(`${place.prefix}settings`, Object.assign(settings, { [name]: value }));
    actions.run(() => showRules(settings));
  };
  await actions.run(async () => {
    let defaults;
    ({ title, defaults } = await showRules({}));
    const field = ([name, usual]) =>
      settingField(name, usual, settings[name] ?? usual, change(name));
    fill(form, Object.entries(defaults).map(field));
    if (Object.keys(settings).length) await showRules(settings);
  });
  return boardLayout({
    title,
    heading: title,
    kind: ".new-game",
    board: html("div.card.rules", html("h2", t("Rules")), statement),
    beside: [backLink, form.children.length > 0 && card(html("h2", t("Settings")), form), element],
  });
}
