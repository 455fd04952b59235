// Rebuilds a game's frames from their changes, as kletka.report.html.frame_changes wrote them.

function withCells(rows, cells) {
  const texts = new Map(
    Object.entries(cells).flatMap(([text, places]) => places.map((place) => [place, text])),
  );
  const places = [...texts.keys()];
  let end = 0;
  // Frames share the rows that don't change.
  return rows.map((row) => {
    const start = end;
    end += row.length;
    if (!places.some((place) => place >= start && place < end)) return row;
    return row.map((text, column) => texts.get(start + column) ?? text);
  });
}

function changed(grid, { cells, rows, ...others }) {
  return {
    ...grid,
    ...others,
    rows: rows?.map((row) => [...row]) ?? (cells ? withCells(grid.rows, cells) : grid.rows),
  };
}

export function rebuiltFrames(changes) {
  let frame = [];
  return changes.map((each) => (frame = each.map((fields, i) => changed(frame[i], fields))));
}
