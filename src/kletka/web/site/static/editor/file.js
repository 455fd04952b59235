// A chosen file is sent in place of the editor's text. This shows which of the two will go, and
// says at once if it is too large, since the server refuses a very large one without a page.

export function watchFile(form, languages) {
  const { source, text, compiler, unchoose } = form.elements;
  const { limit, zipLimit, tooLarge, changed } = form.dataset;

  function check() {
    const [file] = source.files;
    // A zip may be larger than the sources in it.
    const most = Number(/\.zip$/i.test(file?.name) ? zipLimit : limit);
    source.setCustomValidity((file ?? new Blob([text.value])).size > most ? tooLarge : "");
    form.classList.toggle("has-file", Boolean(file));
    form.querySelector(".ace_editor").inert = Boolean(file);
  }

  function followSuffix(name) {
    const fits = (key) => languages[key].suffixes.some((suffix) => name.endsWith(suffix));
    const key = [compiler.value, ...Object.keys(languages)].find(fits);
    if (key) compiler.value = key;
  }

  let editorsCompiler = null;
  function follow() {
    const [file] = source.files;
    if (file) {
      editorsCompiler ??= compiler.value;
      followSuffix(file.name.toLowerCase());
    } else if (editorsCompiler) {
      [compiler.value, editorsCompiler] = [editorsCompiler, null];
    }
    check();
  }

  source.addEventListener("change", () => {
    follow();
    source.reportValidity();
  });
  unchoose.addEventListener("click", () => {
    source.value = "";
    follow();
  });
  addEventListener("pageshow", check);
  // Chromium won't send a file that was saved again after it was chosen.
  addEventListener("focus", () =>
    source.files[0]?.slice(0, 1).arrayBuffer().catch(() => source.setCustomValidity(changed)),
  );
  return { check };
}
