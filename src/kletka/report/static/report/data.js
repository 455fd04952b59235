// The tournament inside the page, as kletka.report.html wrote it.

export const summary = JSON.parse(document.getElementById("summary").textContent);
export const rows = summary.standings;
// A result of 0 or 1 is the winner's seat.
export const DRAW = 2;
export const BOTH_LOSE = 3;

const rowsById = rows.toSorted((a, b) => a.id - b.id);
export const botWithId = (id) => rowsById[id];

function once(load) {
  const loaded = new Map();
  return (name) => loaded.get(name) ?? loaded.set(name, load(name)).get(name);
}

function unpack(name) {
  const text = atob(document.getElementById(name).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

const json = once((name) => unpack(name).json());

async function columns(name, count) {
  const bytes = new Uint8Array(await unpack(name).arrayBuffer());
  const length = bytes.length / (4 * count);
  return Array.from({ length: count }, (_, column) => {
    const values = new Int32Array(length);
    for (let plane = 0; plane < 4; plane++) {
      const start = (4 * column + plane) * length;
      for (let i = 0; i < length; i++) values[i] |= bytes[start + i] << (8 * plane);
    }
    return values;
  });
}

export const profiles = () => json("profiles");

export const crossTable = once(async () => {
  const [met, halfPoints] = await columns("cross", 2);
  return (row, column) => {
    const place = row.id * rows.length + column.id;
    return { games: met[place], points: halfPoints[place] / 2 };
  };
});

// The listed games, as columns in the order of their numbers. A game's index in them is its `place`.
export const listing = once(async () => {
  const [number, first, second, result, reason, forfeit, length] = await columns("games", 7);
  const [part] = await columns("replay-parts", 1);
  for (const steps of [number, first, second])
    for (let i = 2; i < steps.length; i++) steps[i] += steps[i - 2];
  return { number, first, second, result, reason, forfeit, length, part };
});

export async function gameAt(place) {
  const games = await listing();
  const details = await json(`details-${Math.floor(place / summary.detailsAPart)}`);
  return {
    number: games.number[place],
    players: [games.first[place], games.second[place]].map(botWithId),
    result: games.result[place],
    reason: summary.reasons[games.reason[place]],
    isForfeit: games.forfeit[place] === 1,
    length: games.length[place],
    faults: [null, null], // by seat: the `reason`, and the referee's `words`
    note: null,
    ...details[place % summary.detailsAPart],
    part: games.part[place],
  };
}

export async function replayOf(game) {
  const replay = game.part ? (await json(`replays-${game.part}`))[game.number] : null;
  if (!replay?.output) return replay;
  const texts = await json("outputs");
  return {
    ...replay,
    output: replay.output.map((place) => (place === null ? null : texts[place])),
  };
}
