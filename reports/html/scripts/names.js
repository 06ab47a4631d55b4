// Short labels for long names. A closed list or a picture would cut a name off, perhaps just where it differs.

const NAME_END = 12; // characters
const CONTEXT = 3;

// A map from each name to a label that no other has.
function shortNames(names) {
  const labels = new Map();
  for (const [label, alike] of Map.groupBy(names, withoutMiddle)) {
    if (alike.length === 1) {
      labels.set(alike[0], label);
      continue;
    }
    const spelled = alike.map((name) => [...name]);
    const from = sharedLength(spelled) - CONTEXT;
    const fromEnd = sharedLength(spelled.map((name) => name.slice(from + CONTEXT).reverse())) - CONTEXT;
    const middles = spelled.map((name) => name.slice(from, name.length - Math.max(0, fromEnd)).join(""));
    const ofMiddles = shortNames(middles);
    const opening = spelled[0].slice(0, NAME_END - CONTEXT).join("");
    alike.forEach((name, place) => labels.set(name, `${opening}…${ofMiddles.get(middles[place])}…`));
  }
  return new Set(labels.values()).size === names.length ? labels : new Map(names.map((name) => [name, name]));
}

function withoutMiddle(name) {
  const characters = [...name];
  if (characters.length <= 2 * NAME_END + 1) return name;
  return [...characters.slice(0, NAME_END), "…", ...characters.slice(-NAME_END)].join("");
}

// How many items all the lists open with.
function sharedLength([first, ...others]) {
  const place = first.findIndex((item, at) => others.some((other) => other[at] !== item));
  return place < 0 ? first.length : place;
}

const shortRunNames = shortNames(runs.map((run) => run.name));
