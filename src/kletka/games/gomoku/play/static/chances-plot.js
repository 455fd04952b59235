// Black's chance through a game, as the height of the dark area.

import { range, svg } from "/static/dom.js";
import { t } from "/static/language.js";

const [WIDTH, HEIGHT, RIM] = [480, 110, 7];

// `positions` has a `chance` and `proved` for some plies from `first` to `last`, up to the last.
// `marked` are plies to point out, and `at` is the board's, if it is in this game.
export function chancesPlot({ positions, first, last, marked, at, onPick }) {
  const pitch = WIDTH / (last - first);
  const x = (ply) => (ply - first) * pitch;
  const y = (ply) => (1 - positions[ply].chance) * HEIGHT;
  const plies = range(last - first + 1).map((i) => first + i);
  const known = plies.filter((ply) => ply in positions);
  const column = (kind, ply, top, height) => {
    const [left, right] = [Math.max(0, x(ply - 0.5)), Math.min(WIDTH, x(ply + 0.5))];
    return svg(`rect.${kind}`, { x: left, y: top, width: right - left, height });
  };
  const pick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const across = ((clientX - left) / width) * (WIDTH + 2 * RIM) - RIM;
    onPick(Math.max(first, Math.min(last, first + Math.round(across / pitch))));
  };
  const edge = known.map((ply) => `L${x(ply)} ${y(ply)}`).join("");
  return svg(
    "svg.chances",
    {
      viewBox: `${-RIM} ${-RIM} ${WIDTH + 2 * RIM} ${HEIGHT + 3 * RIM}`,
      role: "img",
      "aria-label": t("Black’s chance after each move"),
      onpointerdown: pick,
    },
    svg("rect.unknown", { width: WIDTH, height: HEIGHT }),
    known.length > 0 && [
      svg("path.white", { d: `M${x(known[0])} 0${edge}V0z` }),
      svg("path.black", { d: `M${x(known[0])} ${HEIGHT}${edge}V${HEIGHT}z` }),
    ],
    svg("path.even", { d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("rect.frame", { width: WIDTH, height: HEIGHT }),
    known.map((ply) => positions[ply].proved && column("proved", ply, HEIGHT + RIM, RIM)),
    at !== null && svg("path.now", { d: `M${x(at)} ${-RIM}V${HEIGHT + RIM}` }),
    marked.map((ply) => svg("circle.mistake", { cx: x(ply), cy: y(ply), r: 5 })),
  );
}
