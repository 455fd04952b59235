// Makes a table of controls one stop for Tab, within which the arrow keys move.

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// `rows` holds each row's controls, with null where it has none.
export function moveByArrows(container, rows, first = rows.flat().find(Boolean)) {
  const places = new Map(rows.flatMap((row, y) => row.map((control, x) => [control, [y, x]])));
  let current = first;
  if (current) current.tabIndex = 0;
  container.addEventListener("focusin", ({ target }) => {
    if (!places.has(target)) return;
    current.tabIndex = -1;
    (current = target).tabIndex = 0;
  });
  container.addEventListener("keydown", (event) => {
    if (!STEPS[event.key] || event.altKey || !places.has(event.target)) return;
    event.preventDefault();
    const [down, right] = STEPS[event.key];
    let [y, x] = places.get(event.target);
    do [y, x] = [y + down, x + right];
    while (rows[y]?.[x] === null);
    rows[y]?.[x]?.focus();
  });
}
