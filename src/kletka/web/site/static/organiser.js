// The buttons of the organiser's pages that need a script.
document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector("[data-tick-all]")?.addEventListener("change", ({ target }) => {
  for (const box of target.form.querySelectorAll("tbody [type=checkbox]")) box.checked = target.checked;
});
// Brings a statement's match level with it, and leaves the page where it is.
document.querySelector(".two-sources")?.addEventListener("click", (event) => {
  const link = event.target.closest("pre a");
  const match = link && document.querySelector(link.hash);
  if (!match) return;
  event.preventDefault();
  const top = (mark) => mark.getBoundingClientRect().top - mark.parentNode.getBoundingClientRect().top;
  match.parentNode.scrollTop += top(match) - top(link);
  match.focus({ preventScroll: true });
});
