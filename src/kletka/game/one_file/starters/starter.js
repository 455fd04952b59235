// A first bot. It plays any legal move; make `makemove` choose better.

let seed = 1;
// From 0 to limit - 1. Unlike Math.random, it repeats when the game is played again.
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

// `view` is all that you may know of the game, line by line. Return one of `moves`.
// What you print with console.error is kept with the game.
function makemove(view, moves) {
  return moves[below(moves.length)];
}

// The rest talks to the referee. You need not change it.

let lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  lines.push(line);
  const [request, first, second] = lines[0].split(" ");
  if (request === "init") { // a game begins; then come your side and the game's settings
    seed = (Number(first) % 2147483646) + 1;
  } else {
    const movesAt = 1 + Number(first);
    if (lines.length < movesAt + Number(second)) return;
    console.log(makemove(lines.slice(1, movesAt), lines.slice(movesAt)));
  }
  lines = [];
});
