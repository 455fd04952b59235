// Puts Ace in place of the form's text area. The area stays, and always holds the text to be sent.

import { keepDraft } from "./draft.js";
import { watchFile } from "./file.js";

const form = document.getElementById("entry-form");
const { text, compiler, source } = form.elements;
const { languages, editedAt } = JSON.parse(document.getElementById("editor-settings").textContent);

const box = document.createElement("div");
text.after(box);
text.hidden = true;
ace.config.set("useStrictCSP", true); // so it adds no styles of its own to the page
const editor = ace.edit(box, {
  theme: { cssClass: "ace-kletka" }, // or its own would outweigh editor.css, and has no dark colours
  useWorker: false,
  showPrintMargin: false,
  enableKeyboardAccessibility: true, // after Esc, Tab leaves the editor
  textInputAriaLabel: text.labels[0].textContent,
  placeholder: form.dataset.placeholder,
  scrollPastEnd: 0.2,
});

const language = () => languages[compiler.value] ?? { suffixes: [""], starter: "" };
const isOwnWork = () =>
  text.value.trim() && !Object.values(languages).some(({ starter }) => starter === text.value);

function followLanguage() {
  const { mode } = ace.require("ace/ext/modelist").getModeForPath(`a${language().suffixes[0]}`);
  editor.session.setMode(mode);
  form.elements.starter.disabled = !language().starter;
}

function showStarter() {
  editor.setValue(language().starter, -1); // which Ctrl-Z undoes
}

const draft = keepDraft(form, editedAt);
editor.session.setNewLineMode("unix");
editor.session.setValue(text.value);
followLanguage();
const file = watchFile(form, languages);

editor.on("change", () => {
  text.value = editor.getValue();
  draft.edited();
  file.check();
});
editor.on("blur", draft.save);
compiler.addEventListener("change", () => {
  if (source.files.length) return; // then it is the file's compiler
  if (!isOwnWork()) showStarter();
  followLanguage();
  draft.edited();
});
form.elements.starter.hidden = false;
form.elements.starter.addEventListener("click", () => {
  if (!isOwnWork() || confirm(form.dataset.replace)) showStarter();
  editor.focus();
});
editor.commands.addCommands([
  { name: "save", bindKey: { win: "Ctrl-S", mac: "Command-S" }, exec: draft.save },
  {
    name: "try",
    bindKey: { win: "Ctrl-Enter", mac: "Command-Enter" },
    exec: () => form.querySelector("[data-try]")?.click(),
  },
]);
