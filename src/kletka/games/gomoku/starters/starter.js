// A first Gomoku engine. It plays next to a stone, at random; make `makemove` choose better.

let size = 15;
let board; // by x and y: 0 is empty, 1 your stone, 2 your opponent's

let seed = 1;
// From 0 to limit - 1. Unlike Math.random, it repeats when the game is played again.
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

// Called for each move: return [x, y]. What you print with console.error is kept with the game.
function makemove() {
  let [best, bestWorth] = [null, -1];
  for (let x = 0; x < size; x++) {
    for (let y = 0; y < size; y++) {
      let worth = x === size >> 1 && y === size >> 1 ? 99 : below(99);
      for (let i = x - 1; i <= x + 1; i++)
        for (let j = y - 1; j <= y + 1; j++) if (board[i] && board[i][j]) worth += 100;
      if (!board[x][y] && worth > bestWorth) [best, bestWorth] = [[x, y], worth];
    }
  }
  return best;
}

// The rest speaks the Gomocup protocol. You need not change it.

function clear() {
  board = Array.from({ length: size }, () => Array(size).fill(0));
}

function play() {
  const [x, y] = makemove();
  board[x][y] = 1;
  console.log(`${x},${y}`);
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [word, first, second] = line.trim().split(/[ ,]+/);
  if (word === "START" || word === "RESTART") {
    size = Number(first || size);
    clear();
    console.log("OK");
  } else if (word === "TURN") {
    board[first][second] = 2;
    play();
  } else if (word === "BOARD") clear(); // its stones follow, and then DONE
  else if (/^\d/.test(word)) board[word][first] = Number(second);
  else if (word === "BEGIN" || word === "DONE") play();
  else if (word === "ABOUT") console.log('name="starter", version="1"');
  else if (word === "END") process.exit();
  else if (word && word !== "INFO") console.log("UNKNOWN");
});
