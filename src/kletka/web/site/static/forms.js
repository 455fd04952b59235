// A double click sends a form once. The answer to a second copy would take the place of the
// first's, and say that a password just changed is wrong, or that a link just used is out of date.
const QUIET_MS = 3000;
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return; // a script has taken it over, and the page stays
  if (event.timeStamp - sentAt < QUIET_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// The tab's copies of drafts must not stay for the next pupil at this computer.
document.getElementById("sign-out")?.addEventListener("submit", () => sessionStorage.clear());
