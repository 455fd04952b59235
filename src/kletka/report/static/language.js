// The reader's language. Sentences are written in English, as literals, and {name} is a value.
// `scripts/update-translations` collects them, and the page is given their translations.

const translations = JSON.parse(document.getElementById("translations").textContent);
const formats = new Map();

export const LANGUAGES = Object.keys(translations);
export const language = () => document.documentElement.lang;

const filled = (sentence, values = {}) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? number(values[name]) : values[name],
  );

export const t = (english, values) => filled(translations[language()][english] ?? english, values);

// For English that has several translations: `context` tells them apart.
export const tc = (context, english, values) =>
  filled(translations[language()][`${context}|${english}`] ?? english, values);

// A sentence whose form depends on the number {n}.
export function tn(one, other, n, values) {
  const forms = translations[language()][one] ?? { one, other };
  const form = new Intl.PluralRules(language()).select(Math.round(n * 10) / 10);
  return filled((forms[form] ?? forms.other).replace("{n} ", "{n}\u00a0"), { n, ...values });
}

// Text that kletka has already put into each language.
export const inLanguage = (texts) => texts[language()] ?? texts.en;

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
  if (seconds >= 1 || !seconds) return t("{n}\u00a0s", { n: number(seconds, 2) });
  return t("{n}\u00a0ms", { n: number(seconds * 1000, seconds < 0.01 ? 1 : 0) });
}
