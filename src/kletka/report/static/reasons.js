// Words for why a game ended. A game may add the reasons that only it has.

import { t } from "./language.js";

export const REASONS = {
  won: () => t("played to the end"),
  draw: () => t("draw"),
  compile: () => t("didn’t compile"),
  move: () => t("illegal move"),
  time: () => t("out of time"),
  memory: () => t("out of memory"),
  crash: () => t("crash"),
  violation: () => t("forbidden action"),
};

export const reasonWords = (reason) =>
  Object.hasOwn(REASONS, reason) ? REASONS[reason]() : reason;
