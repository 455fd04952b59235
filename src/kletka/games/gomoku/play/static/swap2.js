// The Swap2 opening. The opener sets three stones. The other takes a colour, or adds two stones and
// leaves the choice to the opener. `count` is the number of stones on the board.

import { t } from "/static/language.js";

export const isYourDecision = (opener, count) =>
  (count === 3 || count === 4) !== (opener === "you");

// What the person is to do.
export function swap2Words(count, isAdding) {
  if (count < 3) return t("Set three stones: black, white, black. The engine then picks a colour.");
  if (count === 5) return t("The engine added two stones. Choose your colour; white moves next.");
  return count === 3 && !isAdding
    ? t("Choose your colour, or add two stones and let the engine choose. White moves next.")
    : t("Add a white stone and a black one. The engine then picks a colour.");
}

// The moves of an address, as far as an opening that isn't settled can have them.
export function swap2Start(opener, moves) {
  const stones = moves.includes("pass") ? [] : moves.slice(0, 5);
  const isHalfSet = [1, 2, 4].includes(stones.length) && !isYourDecision(opener, stones.length);
  return isHalfSet ? stones.slice(0, stones.length < 3 ? 0 : 3) : stones;
}
