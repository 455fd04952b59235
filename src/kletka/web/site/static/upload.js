// Says at once that a file is too large, since the server refuses a very large one without a page.
// A zip may be larger than the sources in it.
const source = document.querySelector("input[type=file]");
const { limit, zipLimit, words } = document.currentScript.dataset;
source.addEventListener("change", () => {
  const most = Number(/\.zip$/i.test(source.value) ? zipLimit : limit);
  source.setCustomValidity(source.files[0]?.size > most ? words : "");
  source.reportValidity();
});
