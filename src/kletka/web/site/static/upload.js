// Says at once that a file is too large; the server refuses a very large one without a page.
const source = document.querySelector("input[type=file]");
const { limit, words } = document.currentScript.dataset;
source.addEventListener("change", () => {
  source.setCustomValidity(source.files[0]?.size > Number(limit) ? words : "");
  source.reportValidity();
});
