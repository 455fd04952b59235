// Says at once that a file is too large, since the server refuses a very large one without a page,
// and picks the compiler that its name calls for.
const source = document.querySelector("input[type=file]");
const compiler = document.querySelector("select[name=compiler]");
const { limit, words } = document.currentScript.dataset;
source.addEventListener("change", () => {
  source.setCustomValidity(source.files[0]?.size > Number(limit) ? words : "");
  source.reportValidity();
  const fits = (option) => (option.value === "python") === /\.py$/i.test(source.value);
  const choice = [...compiler.selectedOptions, ...compiler.options].find(fits);
  if (choice) choice.selected = true;
});
