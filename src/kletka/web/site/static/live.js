// An element with `data-live="URL"` is replaced by what that address gives, every `data-every` ms.
// An answer of 204 means that nothing has changed. A frame with a replay is as tall as its page.

const LONGEST_PAUSE = 5000;
const watched = new WeakSet();
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Null if the server is away, or has sent some other page, such as the one to sign in.
export async function fetchPart(address, options = {}) {
  try {
    const response = await fetch(address, { ...options, headers: { "X-Part": "1" } });
    if (response.status !== 200 || response.redirected) return null;
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return template.content;
  } catch {
    return null;
  }
}

async function follow(element) {
  const every = Number(element.dataset.every);
  for (let waited = 0; element.isConnected; waited += every) {
    await pause(Math.min(every * (1 + waited / 10_000), Math.max(every, LONGEST_PAUSE)));
    const part = !document.hidden && element.isConnected && (await fetchPart(element.dataset.live));
    if (part && element.isConnected && !part.firstElementChild?.isEqualNode(element)) {
      const parent = element.parentElement;
      element.replaceWith(part);
      parent.dispatchEvent(new Event("refreshed"));
      watch();
    }
  }
}

export function watch() {
  for (const element of document.querySelectorAll("[data-live]"))
    if (!watched.has(element)) {
      watched.add(element);
      follow(element);
    }
}

function fit(frame) {
  const body = frame.contentDocument?.body;
  if (!body) return;
  const resize = () => (frame.style.height = `${Math.ceil(body.offsetHeight) + 1}px`);
  new frame.contentWindow.ResizeObserver(() => requestAnimationFrame(resize)).observe(body);
}

const isReplay = (element) => element.matches?.("iframe.replay");
document.addEventListener("load", ({ target }) => isReplay(target) && fit(target), true);
for (const frame of document.querySelectorAll("iframe.replay"))
  if (frame.contentDocument?.querySelector(".framed")) fit(frame);
watch();
