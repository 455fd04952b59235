// Keeps the form's text and compiler: in the tab at once, and on the server within seconds.
// The tab's copy serves Back, a reload and a lost connection. The server's serves other computers.

const PAUSE_MS = 8000;
const KEEPALIVE_LIMIT = 50_000; // browsers finish a request after its page only up to 64 KB

// `editedAt` is that of the text which the page came with.
export function keepDraft(form, editedAt) {
  const { text, compiler, csrfmiddlewaretoken: token } = form.elements;
  const { draftUrl, draftKey } = form.dataset;
  const status = form.querySelector(".draft-status");
  let [unsent, timer] = [null, null];

  function edited() {
    editedAt = Math.max(Date.now(), editedAt + 1); // another computer's clock may be ahead
    unsent = { text: text.value, compiler: compiler.value, edited_at: editedAt };
    inTab((storage) => storage.setItem(draftKey, JSON.stringify(unsent)));
    if (!status.classList.contains("failed")) status.textContent = "";
    timer ??= setTimeout(save, PAUSE_MS);
  }

  async function save() {
    clearTimeout(timer);
    const draft = unsent;
    unsent = timer = null;
    if (!draft) return;
    const body = new FormData();
    for (const field of [[token.name, token.value], ...Object.entries(draft)]) body.set(...field);
    const keepalive = new Blob([draft.text]).size < KEEPALIVE_LIMIT;
    const request = { method: "POST", body, keepalive, signal: AbortSignal.timeout(30_000) };
    const answer = await fetch(draftUrl, request).catch(() => null);
    if (draft.edited_at !== editedAt) return; // a later one is on its way
    status.classList.toggle("failed", !answer?.ok);
    status.textContent = answer?.ok ? status.dataset.saved : status.dataset.failed;
    if (!answer || answer.status >= 500) [unsent, timer] = [draft, setTimeout(save, PAUSE_MS)];
  }

  const copy = inTab((storage) => JSON.parse(storage.getItem(draftKey)));
  if (copy?.edited_at > editedAt) {
    [unsent, text.value, editedAt] = [copy, copy.text, copy.edited_at];
    if ([...compiler.options].some(({ value }) => value === copy.compiler)) {
      compiler.value = copy.compiler;
    }
    save();
  }
  form.addEventListener("submit", save);
  document.addEventListener("visibilitychange", save);
  return { edited, save };
}

// The storage may be full, or turned off.
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
