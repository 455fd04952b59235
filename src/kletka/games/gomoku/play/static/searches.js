// Long searches on the server. They belong to the browser tab and not to a view, so they go on
// through a step on the board, a change of language, or a visit to another page.

import { keep, kept } from "/static/play/kept.js";
import { Refusal, call } from "/static/play/server.js";

export const isAbout = (search, fields) =>
  Object.entries(fields).every(([name, value]) => search.fields[name] === value);

// The searches of one kind, of which only the latest may be running. It sends "update" whenever one
// has news, and "refusal" with the error as its detail.
export class Searches extends EventTarget {
  // The latest first. Each has the `fields` that started it, its `key` on the server, its
  // `progress`, and at last its `result`, which `done` resolves to. A stopped one has a result too.
  list = [];

  constructor(kind, { limit, outlastsReload = false }) {
    super();
    Object.assign(this, { kind, limit, outlastsReload });
    this.list = (kept(`searches-${kind}`) ?? []).map(({ fields, key }) => this.#open(fields, key));
  }

  start(fields) {
    this.stop();
    const search = this.#open(fields);
    this.list = [search, ...this.list].slice(0, this.limit);
    this.dispatchEvent(new Event("update"));
    return search;
  }

  stop() {
    const [search] = this.list;
    if (search && !search.result) search.isStopped = true;
  }

  // The latest that was started with these fields.
  about(fields) {
    return this.list.find((each) => isAbout(each, fields));
  }

  #open(fields, key) {
    const search = { fields, key, progress: null, result: null, isStopped: false };
    search.done = this.#follow(search).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      this.list = this.list.filter((each) => each !== search);
      // Nobody waits for one that was stopped, or that the server forgot before a reload.
      if (!key && !search.isStopped)
        this.dispatchEvent(new CustomEvent("refusal", { detail: error }));
      this.dispatchEvent(new Event("update"));
      return null;
    });
    return search;
  }

  async #follow(search) {
    if (!search.key) {
      search.key = (await call(this.kind, search.fields)).search;
      const started = this.list
        .filter(({ key }) => key)
        .map(({ fields, key }) => ({ fields, key }));
      if (this.outlastsReload) keep(`searches-${this.kind}`, started);
    }
    while (!search.result) {
      if (search.isStopped) await call(`${this.kind}/stop`, { search: search.key });
      const { progress, result } = await call(`${this.kind}/watch`, { search: search.key });
      if (Object.keys(progress).length) search.progress = progress;
      search.result = result;
      this.dispatchEvent(new Event("update"));
    }
    return search.result;
  }
}
