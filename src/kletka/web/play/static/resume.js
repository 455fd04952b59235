// Where the header's tabs and the front page's links lead: back to what was under way there.

import { address } from "../shell.js";
import { keep, kept } from "./kept.js";

const pathOf = (hash) => hash.match(/^#\/(\w+)/)?.[1];

addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  if (pathOf(hash)) keep(`address-${pathOf(hash)}`, hash);
});

export function resumeAddress(path) {
  // A game against a bot is kept only until it ends.
  if (path === "battleship") return kept("battle")?.address ?? address(path);
  return pathOf(location.hash) === path ? location.hash : (kept(`address-${path}`) ?? address(path));
}
