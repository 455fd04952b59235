// Sends a try without leaving the page, so that the editor stays as it is.

import { fetchPart, watch } from "./live.js";

const panel = document.getElementById("try");
let latest = null;

function failure() {
  const notice = document.createElement("p");
  Object.assign(notice, { className: "notice error", role: "alert" });
  notice.textContent = panel.dataset.failure;
  return notice;
}

function reveal() {
  const isRunning = panel.querySelector(":scope > [data-live]");
  const isTyping = latest?.hasTyped;
  if (latest && !isTyping) panel.scrollIntoView({ block: isRunning ? "nearest" : "start" });
}

document.addEventListener("submit", async (event) => {
  if (!event.submitter?.hasAttribute("data-try")) return;
  event.preventDefault();
  if (latest?.isSending) return;
  const own = (latest = { isSending: true });
  const body = new FormData(event.target);
  const part = await fetchPart(event.submitter.formAction, { method: "POST", body });
  own.isSending = false;
  panel.replaceChildren(part ?? failure());
  watch();
  panel.scrollIntoView({ block: "nearest" });
});

// The result is brought into view, unless its author has gone back to the program meanwhile.
addEventListener("keydown", () => latest && !latest.isSending && (latest.hasTyped = true), true);
panel.addEventListener("refreshed", reveal);
