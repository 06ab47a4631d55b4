// Texts with marks on them. A text keeps its lines and spaces, and is never read as Markdown or HTML.

const HIGHLIGHTS = /shared|unsupported|omitted|evidence|found/;

// A function from two of Python's offsets, in code points, to a span in the units that JavaScript counts.
function spansIn(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (start, end) => ({ start, end });
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return (start, end) => ({ start: offsets[start], end: offsets[end] });
}

// A stretch of a text in pieces. Spans may overlap, so each piece has the classes of all that cover it.
function markedPieces(text, spans, from = 0, to = text.length) {
  const edges = spans
    .filter(({ start, end }) => start < end && start < to && end > from)
    .flatMap(({ start, end, mark }) => [[Math.max(start, from), mark, 1], [Math.min(end, to), mark, -1]])
    .sort(([a], [b]) => a - b);
  const depths = new Map();
  const pieces = [];
  let start = from;
  for (const [edge, mark, change] of [...edges, [to, "", 0]]) {
    const marks = [...depths.keys()].filter((each) => depths.get(each)).sort().join(" ");
    if (edge > start && pieces.at(-1)?.marks === marks) pieces.at(-1).end = edge;
    else if (edge > start) pieces.push({ marks, start, end: edge });
    depths.set(mark, (depths.get(mark) ?? 0) + change);
    start = edge;
  }
  return pieces.map(({ marks, start, end }) => {
    const words = text.slice(start, end);
    return marks ? element(HIGHLIGHTS.test(marks) ? "mark" : "span", { class: marks }, words) : words;
  });
}

const textBlock = (text, children) => element("p", { class: "text", dir: directionOf(text) }, children);

const marked = (text, spans) => textBlock(text, markedPieces(text, spans));
