// Which legal moves a cell of a Grid stands for.

// By a cell's name, its moves: the one of that name, and those that go on after a space.
export function movesByName(moves) {
  const found = new Map();
  for (const move of moves)
    for (const name of new Set([move, move.split(" ")[0]]))
      (found.get(name) ?? found.set(name, []).get(name)).push(move);
  return found;
}

// The first of the cell's possible names that is among `names`.
export function cellName(names, { row_labels, column_labels }, r, c) {
  const [row, column] = [row_labels?.[r] ?? "", column_labels?.[c] ?? ""];
  return [column + row, row + column, column].find((name) => names.has(name));
}
