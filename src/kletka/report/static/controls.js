// Small controls that many views use.

import { html } from "./dom.js";
import { t } from "./language.js";

export function button(label, onclick, kind = "") {
  return html(`button${kind}`, { type: "button", onclick }, label);
}

// `options` are pairs of a value and its label.
export function chooser(label, options, chosen, onChoose) {
  const select = html(
    "select",
    { "aria-label": label, onchange: () => onChoose(select.value) },
    options.map(([value, text]) =>
      html("option", { value: `${value}`, selected: `${value}` === `${chosen}` }, text),
    ),
  );
  return html("label.field", html("span", label), select);
}

export function toggle(label, checked, onToggle) {
  const box = html("input", { type: "checkbox", checked, onchange: () => onToggle(box.checked) });
  return html("label", box, label);
}

export function copyButton(label, text) {
  const copy = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.textContent = t("Copied");
      setTimeout(() => (copy.textContent = label), 1500);
    } catch {
      prompt(label, text()); // a page on plain HTTP has no clipboard
    }
  });
  return copy;
}

export function notice(kind, ...content) {
  return html("div.notice", { class: kind, role: kind === "error" ? "alert" : null }, content);
}

// Makes a double click, or a key held down, press a control once.
export function singlePress(control) {
  const ignore = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  control.addEventListener("click", (event) => event.detail > 1 && ignore(event), {
    capture: true,
  });
  control.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && ignore(event),
  );
  return control;
}
