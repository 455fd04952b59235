// English and Russian. A row of a table holds both.
// In a row, {name} is a value, and {n|game|games} or {n|партия|партии|партий} a counted noun.

import { MESSAGES } from "./messages.js";
import { WORDS } from "./words.js";

export const LANGUAGES = ["en", "ru"];

const words = { ...WORDS };
const messages = [...MESSAGES];
const FORMS = { en: { one: 0, other: 1 }, ru: { one: 0, few: 1, other: 1, many: 2 } };
const formats = new Map();

export const language = () => document.documentElement.lang;

export function learn(moreWords, moreMessages) {
  Object.assign(words, moreWords);
  messages.unshift(...moreMessages);
}

export const knows = (key) => Object.hasOwn(words, key);

export function t(key, values = {}) {
  return words[key][LANGUAGES.indexOf(language())].replace(
    /\{(\w+)\|?([^}]*)\}/g,
    (_, name, forms) => {
      const value = values[name];
      if (!forms) return typeof value === "number" ? number(value) : value;
      const form = new Intl.PluralRules(language()).select(Math.round(value * 10) / 10);
      return `${number(value)}\u00a0${forms.split("|")[FORMS[language()][form]]}`;
    },
  );
}

// kletka's own messages come in English. What no pattern covers stays so.
export function translated(message) {
  if (language() === "en") return message;
  return messages.reduce((text, [pattern, russian]) => text.replace(pattern, russian), message);
}

function format(value, options) {
  const key = language() + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(language(), options));
  return formats.get(key).format(value).replace("-", "−");
}

export const number = (value, digits = 1) => format(value, { maximumFractionDigits: digits });
export const signed = (value) => format(value, { signDisplay: "exceptZero", useGrouping: false });
export const percent = (share, digits = 0) =>
  format(share, { style: "percent", maximumFractionDigits: digits });

export function duration(seconds) {
  if (seconds >= 1 || !seconds) return t("seconds", { n: number(seconds, 2) });
  return t("milliseconds", { n: number(seconds * 1000, seconds < 0.01 ? 1 : 0) });
}
