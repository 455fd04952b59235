// Gomoku's rules, as far as a page needs them. A move is a cell's name, such as "h8", or "pass".

export const PASS = "pass";
export const COLOURS = ["black", "white"];

export const nameOf = (x, y) => String.fromCharCode(97 + x) + (y + 1);
export const pointOf = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];

// The stones of the five, or fives, that the last move made; each row from end to end.
export function fives(moves, rule) {
  const last = moves.length - 1;
  if (last < 0 || moves[last] === PASS) return [];
  const own = new Set(moves.filter((_, ply) => ply % 2 === last % 2));
  const isExact = rule === "standard" || (rule === "renju" && last % 2 === 0);
  const [x, y] = pointOf(moves[last]);
  const ray = (right, up) => {
    const stones = [];
    for (let n = 1; own.has(nameOf(x + n * right, y + n * up)); n++)
      stones.push(nameOf(x + n * right, y + n * up));
    return stones;
  };
  return [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ]
    .map(([right, up]) => [...ray(-right, -up).reverse(), moves[last], ...ray(right, up)])
    .filter((row) => (isExact ? row.length === 5 : row.length >= 5));
}
