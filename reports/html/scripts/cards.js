// A text with its marks, and beside them the evidence and faults that explain them.

const LONGEST_EXCERPT = 60; // characters

// One run's summary from texts.py, with its offsets in the units that JavaScript counts. Null if there is none.
function summaryOf(texts, run, metric) {
  const written = texts.summaries[run.place];
  if (!written) return null;
  const offsets = [0];
  for (const character of written.text) offsets.push(offsets.at(-1) + character.length);
  const span = (start, end) => ({ start: offsets[start], end: offsets[end] });
  const evidence = (written.evidence?.[metric.place] ?? []).map(([start, end, score, source, unsupported, reason]) => {
    const spans = unsupported.map((each) => ({ ...span(...each), kind: "unsupported" }));
    return { ...span(start, end), score: score ?? NaN, source: texts.sources[source], spans, reason };
  });
  const faults = (written.faults ?? []).map(([start, end, check, source, isPlain, reason]) => {
    return { ...span(start, end), kind: "fault", check, source: texts.sources[source], isPlain, reason };
  });
  const limit = metric.seesCut && "limit" in written ? offsets[written.limit] : written.text.length;
  return { text: written.text, limit, evidence, faults };
}

// A stretch of a text as a paragraph. Spans may overlap, so each piece has the classes of all that cover it.
function marked(text, spans, from = 0, to = text.length) {
  const start = from + text.slice(from, to).search(/\S|$/);
  const end = Math.max(start, from + text.slice(from, to).trimEnd().length);
  const inner = spans.flatMap((span) => [span.start, span.end]).filter((edge) => start < edge && edge < end);
  const edges = [...new Set([start, end, ...inner])].sort((a, b) => a - b);
  const pieces = [];
  for (const [place, edge] of edges.slice(0, -1).entries()) {
    const covering = spans.filter((span) => span.start <= edge && edge < span.end);
    const kinds = [...new Set(covering.map((span) => span.kind))].sort().join(" ");
    if (pieces.at(-1)?.kinds !== kinds) pieces.push({ kinds, words: "" });
    pieces.at(-1).words += text.slice(edge, edges[place + 1]);
  }
  const tagOf = (kinds) => (/shared|unsupported/.test(kinds) ? "mark" : "span");
  const children = pieces.map(({ kinds, words }) => (kinds ? element(tagOf(kinds), { class: kinds }, words) : words));
  return element("p", { class: "text", dir: directionOf(text) }, children);
}

// The summary, broken after each stretch that has evidence, so that every note stands by its words.
function annotated({ text, limit, evidence, faults }, shared, metric) {
  const beyond = { start: limit, end: text.length, kind: "beyond" };
  const spans = [...shared, ...evidence.flatMap((each) => each.spans), ...faults, beyond];
  const stops = sorted(evidence, (each) => each.end, 1);
  if (!stops.length || text.slice(stops.at(-1).end).trim()) stops.push(null);
  return stops.map((stop, place) => {
    const isLast = place === stops.length - 1;
    const [from, to] = [stops[place - 1]?.end ?? 0, isLast ? text.length : stop.end];
    const own = faults.filter((fault) => from <= fault.start && (isLast || fault.start < to));
    // A fault that the metric found too is told once, in the metric's note.
    const isTold = (fault) => stop?.spans.some((span) => span.start === fault.start && span.end === fault.end);
    const untold = own.filter((fault) => !isTold(fault));
    return element(
      "div",
      { class: "passage" },
      marked(text, spans, from, to),
      stop && evidenceNote(stop, own.filter(isTold), text, metric),
      untold.map((fault, before) => faultNote(fault, text, [stop, ...untold.slice(0, before)])),
    );
  });
}

function evidenceNote({ start, end, score, reason, source, spans }, faults, text, metric) {
  const badges = [...new Set(faults.map((fault) => fault.check))].map((check) => [badge(check), " "]);
  const origin = metric.needs.includes("documents") ? "Source" : "Reference";
  const isCopy = source !== "" && source === text.slice(start, end).trim();
  const why = reason ? named(reason) : isCopy && `word for word from the ${origin.toLowerCase()}`;
  const line = element("p", {}, element("b", {}, figure(score, metric)), " ", badges, why);
  return element("aside", { class: spans.length ? "note evidence flag" : "note evidence" }, line, !isCopy && quotation(origin, source));
}

// `earlier` are the passage's other notes, whose source is not quoted again.
function faultNote({ start, end, check, reason, source, isPlain }, text, earlier) {
  const characters = [...text.slice(start, end)];
  const excerpt = characters.slice(0, LONGEST_EXCERPT).join("") + (characters.length > LONGEST_EXCERPT ? "…" : "");
  const line = element(
    "p",
    {},
    badge(check),
    excerpt.trim() && [" ", element("q", {}, named(excerpt))],
    ` ${isPlain ? "The" : "Suspected: the"} summary ${reason}.`,
  );
  const isQuoted = earlier.some((note) => note?.source === source);
  return element("aside", { class: "note flag" }, line, !isQuoted && quotation("Source", source));
}

function quotation(origin, source) {
  return source && element("blockquote", {}, element("small", {}, origin), element("p", { dir: directionOf(source) }, source));
}
