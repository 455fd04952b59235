// Files on their way to the server and to the user's disk.

import { button } from "/static/controls.js";
import { html } from "/static/dom.js";
import { t } from "/static/language.js";
import { Refusal } from "./server.js";

const FILE_LIMIT_MB = 4;

// The bytes of a file or a text, as the server takes them.
export function encoded(content) {
  const blob = new Blob([content]);
  if (blob.size > FILE_LIMIT_MB * 1e6)
    throw new Refusal(t("That is larger than the limit of {n} MB.", { n: FILE_LIMIT_MB }));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal(t("That file can’t be read.")));
    reader.readAsDataURL(blob);
  });
}

export function openButton(label, accept, onFile) {
  const input = html("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    const [file] = input.files;
    input.value = ""; // the same file may be chosen again, once it is edited
    if (file) onFile(file);
  };
  return [button(label, () => input.click()), input];
}

export function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
