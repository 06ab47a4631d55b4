// A summary with its marks, and under each line the notes that explain them.

const LONGEST_EXCERPT = 60; // characters
const FAR_OFF = 300; // characters
const SUPPORT_SCALE = { factor: 1, digits: 2 };

// One run's summary from texts.py, or null. Its claims are the metric's own or else those whose support was checked.
function summaryOf(texts, run, metric) {
  const written = texts.summaries[run.place];
  if (!written) return null;
  const span = spansIn(written.text);
  const sourceOf = (number) => ({ quote: texts.quotations[number][0], places: texts.quotations[number][1] });
  const byMetric = new Map(written.claims);
  const isOwn = byMetric.has(metric.id);
  const claims = (byMetric.get(isOwn ? metric.id : index.support) ?? []).map(([start, end, score, source, reason]) => {
    const shown = figure(score ?? NaN, isOwn ? metric : SUPPORT_SCALE);
    return { ...span(start, end), ...sourceOf(source), score: shown, reason: isOwn ? reason : "" };
  });
  const flags = (written.flags ?? []).map(([start, end, number, source, reason]) => {
    const kind = faultKinds[number];
    const mark = kind.concern === "fact" ? "unsupported" : "fault";
    return { ...span(start, end), ...sourceOf(source), kind, mark, reason: reason || kind.meaning };
  });
  return {
    run,
    text: written.text,
    limit: metric.seesCut && "limit" in written ? span(0, written.limit).end : written.text.length,
    claims,
    hasOwnClaims: isOwn,
    flags,
    omissions: (written.omissions ?? []).map(sourceOf),
  };
}

// Where a note goes: at the end of its line or, if that is far off, at the end of its claim.
function notePlace({ text, claims }, { start, end }) {
  if (start === end) return text.length;
  const lineEnd = `${text}\n`.indexOf("\n", end - 1);
  const claimEnd = claims.find((claim) => claim.start < end && end <= claim.end)?.end;
  return lineEnd - claimEnd > FAR_OFF ? claimEnd : lineEnd;
}

// `pane` shows the sources, if the page has them.
function annotated(summary, shared, metric, pane) {
  const { text, limit, claims, flags } = summary;
  const spans = [...shared, ...flags, { start: limit, end: text.length, mark: "beyond" }];
  const quotesReferences = summary.hasOwnClaims && !metric.needs.includes("documents");
  const explained = claims.filter((claim) => claim.reason || (quotesReferences && claim.quote));
  // The same fault in the same words, as in a summary that loops, is marked each time and told once.
  const alike = Map.groupBy(flags, ({ start, end, reason, quote }) => JSON.stringify([text.slice(start, end), reason, quote]));
  const told = [...alike.values()].map(([first]) => first);
  const notesAt = Map.groupBy(sorted([...told, ...explained], (note) => note.start, 1), (note) => notePlace(summary, note));
  const ends = [...new Set([...notesAt.keys(), text.length])].sort((a, b) => a - b);
  const passages = ends.map((end, place) => {
    const start = place ? ends[place - 1] + /\s/.test(text[ends[place - 1]]) : 0;
    const notes = (notesAt.get(end) ?? []).map((note, before, onLine) => {
      // Notes in a row that rest on one passage quote it once, after the last.
      const quote = onLine[before + 1]?.quote === note.quote ? "" : note.quote;
      return note.kind ? flagNote(summary, note, quote, pane) : claimNote(summary, note, quote);
    });
    return [start < end && textBlock(text, withClaims(summary, spans, start, end, pane)), notes];
  });
  return [passages, omissionNotes(summary, pane)];
}

function withClaims(summary, spans, from, to, pane) {
  const { text, flags, hasOwnClaims } = summary;
  const children = [];
  let done = from;
  for (const claim of sorted(summary.claims, (each) => each.start, 1)) {
    const [start, end] = [Math.max(claim.start, done), Math.min(claim.end, to)];
    if (start >= end) continue;
    const score = hasOwnClaims && end === claim.end && !claim.reason && claim.score;
    const made = element("span", { class: "claim", "data-score": score }, markedPieces(text, spans, start, end));
    const own = flags.filter((flag) => claim.start <= flag.start && flag.end <= claim.end && flag.mark === "unsupported");
    pane?.offer(made, summary, [...own, claim]);
    children.push(markedPieces(text, spans, done, start), made);
    done = end;
  }
  return [children, markedPieces(text, spans, done, to)];
}

function excerptOf(text, { start, end }) {
  const characters = [...text.slice(start, end).trim()];
  const excerpt = characters.slice(0, LONGEST_EXCERPT).join("") + (characters.length > LONGEST_EXCERPT ? "…" : "");
  return excerpt && excerpt !== text.trim() && [element("q", {}, named(excerpt)), " "];
}

function flagNote(summary, flag, quote, pane) {
  const line = element("p", {}, kindBadge(flag.kind), " ", excerptOf(summary.text, flag), named(flag.reason));
  const note = element("aside", { class: "note flag" }, line, quotation("Source", quote));
  if (flag.mark === "unsupported") pane?.offer(note, summary, [flag]);
  return note;
}

function claimNote({ text }, claim, quote) {
  const isWhole = text.slice(claim.start, claim.end).trim() === text.trim();
  const line = element("p", {}, element("b", {}, claim.score), " ", !isWhole && excerptOf(text, claim), named(claim.reason));
  return element("aside", { class: "note reason" }, line, quotation(claim.places.length ? "Source" : "Nearest", quote));
}

function omissionNotes(summary, pane) {
  const notes = summary.omissions.map((omission) => {
    const note = element("aside", { class: "note omission" }, quotation("", omission.quote));
    pane?.offer(note, summary, [omission]);
    return note;
  });
  return notes.length > 0 && [element("h4", {}, "Left out, weightiest first"), notes];
}

function quotation(origin, quote) {
  return quote && element("blockquote", {}, origin && element("small", {}, origin), element("p", { dir: directionOf(quote) }, quote));
}
