// A first Battleship bot: one fixed fleet, and shots at random. Make `makemove` choose better.

const FLEET = [
  "####.###..",
  "..........",
  "###.##.##.",
  "..........",
  "##........",
  "......#...",
  "..#.......",
  "........#.",
  "....#.....",
  "..........",
];

let seed = 1;
// From 0 to limit - 1. Unlike Math.random, it repeats when the game is played again.
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const unknown = [...Array(100).keys()];

// Called for each shot. `result` answers your previous shot: 'p' miss, 'w' wounded, 'k' killed,
// or '-' at first. `moves` holds the opponent's shots since then.
// What you print to standard error is kept with the game.
function makemove(result, moves) {
  const [cell] = unknown.splice(below(unknown.length), 1);
  return [Math.floor(cell / 10), cell % 10]; // the row and the column
}

// Talks to the referee. You need not change it.
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [request, first, ...rest] = line.split(" ");
  if (request === "init") {
    seed = (Number(first) % 2147483646) + 1;
    console.log(FLEET.join(""));
  } else {
    const moves = [];
    for (let i = 0; i < rest.length; i += 3)
      moves.push({ r: Number(rest[i]), c: Number(rest[i + 1]), result: rest[i + 2] });
    console.log(makemove(first, moves).join(" "));
  }
});
