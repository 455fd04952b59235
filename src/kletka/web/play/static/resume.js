// Where the header's tabs and the front page's links lead: back to what was under way there.

import { address } from "/static/shell.js";
import { keep, kept } from "./kept.js";

const pathOf = (hash) => hash.match(/^#\/(\w+)/)?.[1];

addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  if (pathOf(hash)) keep(`address-${pathOf(hash)}`, hash);
});

// A page may say for itself, by `underWay()`, which address is worth going back to.
export function resumeAddress({ path, underWay }) {
  if (underWay) return underWay() ?? address(path);
  return pathOf(location.hash) === path
    ? location.hash
    : (kept(`address-${path}`) ?? address(path));
}
