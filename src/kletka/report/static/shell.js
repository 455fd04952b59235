// The frame round every view: the header, the theme and language, and the address after the #.

import { fill, html, svg } from "./dom.js";
import { LANGUAGES, language, t } from "./language.js";

const NAMES = { en: "English", ru: "Русский" };
const YEAR = 365 * 24 * 3600;

export function address(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  return `#/${path}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

// Puts a view's state in the address without showing the view anew.
export function remember(hash, { asNewStep = false } = {}) {
  if (hash === location.hash) return;
  try {
    history[asNewStep ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // Safari rations these calls.
  }
}

// A parameter as a whole number within bounds.
export function whole(text, least, most, otherwise) {
  return /^\d+$/.test(text ?? "") ? Math.max(least, Math.min(most, Number(text))) : otherwise;
}

// A browser may deny storage to a mailed file.
function stored(name, value) {
  try {
    if (value) localStorage.setItem(`kletka-${name}`, value);
    return localStorage.getItem(`kletka-${name}`);
  } catch {
    return null;
  }
}

function themeButton() {
  const flip = () => {
    const root = document.documentElement.dataset;
    const isDark = root.theme
      ? root.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    stored("theme", (root.theme = isDark ? "light" : "dark"));
  };
  return html(
    "button.quiet",
    { type: "button", "aria-label": t("Light or dark"), title: t("Light or dark"), onclick: flip },
    svg(
      "svg.icon",
      { viewBox: "0 0 20 20" },
      svg("path", {
        "fill-rule": "evenodd",
        d: "M10 1a9 9 0 1 0 0 18a9 9 0 0 0 0-18zm0 2a7 7 0 0 1 0 14z",
      }),
    ),
  );
}

// `views` maps a path to an async function of its parameters and a signal that fires on leaving.
// It returns the view's title and content. `tabs()` lists the paths in the header, with their words,
// and `tabAddress(path)` is where such a tab leads.
export function start({
  title,
  tabs = () => [],
  tabAddress = address,
  views,
  language: given,
  footer = () => null,
}) {
  const root = document.documentElement;
  const [header, main, bottom] = [html("header"), html("main", { tabindex: -1 }), html("footer")];
  const siteLink = document.getElementById("site"); // only where a contest's site serves the page
  siteLink?.remove();
  const wishes = [
    siteLink?.lang,
    given,
    stored("language"),
    ...navigator.languages.map((tag) => tag.slice(0, 2)),
    "en",
  ];
  root.lang = wishes.find((wish) => LANGUAGES.includes(wish));
  if (stored("theme")) root.dataset.theme = stored("theme");
  let [leaving, shownPath] = [new AbortController(), null];

  function languageButton() {
    const other = LANGUAGES.find((code) => code !== language());
    const flip = async () => {
      stored("language", (root.lang = other));
      if (siteLink) document.cookie = `${siteLink.dataset.cookie}=${other}; path=/; max-age=${YEAR}`;
      await show();
      header.querySelector("[lang]").focus();
    };
    return html("button.quiet", { type: "button", lang: other, onclick: flip }, NAMES[other]);
  }

  async function show() {
    leaving.abort();
    const { signal } = (leaving = new AbortController());
    const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
    const known = Object.hasOwn(views, path) ? path : "";
    const view = await views[known](Object.fromEntries(new URLSearchParams(query)), signal);
    if (signal.aborted) return;
    const tab = ([to, words]) =>
      html(
        "a",
        {
          href: tabAddress(to),
          "aria-current": to === known && "page",
          onclick: (event) => (event.currentTarget.href = tabAddress(to)), // it may have changed
        },
        words,
      );
    fill(
      header,
      html("a.brand", { href: tabs().length > 0 && address("") }, html("span", title)),
      html("nav", tabs().map(tab)),
      html(
        "div.tools",
        siteLink && html("a.button.quiet", { href: siteLink.href }, t("← To the contest")),
        languageButton(),
        themeButton(),
      ),
    );
    const focused = document.activeElement.getAttribute("aria-label");
    fill(main, view.content);
    fill(bottom, footer());
    document.title = view.title ? `${view.title} · ${title}` : title;
    if (shownPath !== null) {
      // Within a view, the control that was just used keeps the focus.
      const labelled = known === shownPath ? [...main.querySelectorAll("[aria-label]")] : [];
      const control = labelled.find((element) => element.getAttribute("aria-label") === focused);
      (control ?? main).focus({ preventScroll: true });
      if (!control) scrollTo(0, 0);
    }
    shownPath = known;
  }

  document.querySelector("main").replaceWith(header, main, bottom);
  addEventListener("hashchange", show);
  show();
}
