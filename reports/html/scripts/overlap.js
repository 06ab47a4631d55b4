// The n-grams that texts share. Words and tokens come from vocabulary.py, so the marks agree with the scores.

let vocabulary;

function loadVocabulary() {
  const { words, compounds, tokens } = JSON.parse(byId("vocabulary").textContent);
  const wordsIn = new Map([...words.map((word, number) => [word, [number]]), ...compounds]);
  return { words, wordsIn, tokens: tokens.map((each) => (Array.isArray(each) ? each : tokens[each])) };
}

// Each token, with where its word starts and ends.
function tokensOf(text, metric) {
  vocabulary ??= loadVocabulary();
  const found = [];
  for (const stretch of text.matchAll(/[^ \n]+/g)) {
    let end = stretch.index;
    for (const number of vocabulary.wordsIn.get(stretch[0]) ?? []) {
      const start = text.indexOf(vocabulary.words[number], end);
      end = start + vocabulary.words[number].length;
      for (const token of vocabulary.tokens[metric.place][number]) found.push({ token, start, end });
    }
  }
  return found;
}

// The n-grams that end within `limit`.
function gramsOf(text, metric, limit = text.length) {
  const tokens = tokensOf(text, metric).filter((token) => token.end <= limit);
  return tokens.slice(metric.gramLength - 1).map((last, first) => {
    const key = tokens.slice(first, first + metric.gramLength).map((each) => each.token).join();
    return { key, start: tokens[first].start, end: last.end };
  });
}

// The spans that the metric counts in a summary, and in each reference. A repeat counts only as often as the other has it.
function overlapOf(summary, references, metric) {
  if (!summary || !metric.gramLength) return { inSummary: [], inReferences: [] };
  const grams = gramsOf(summary.text, metric, summary.limit);
  const pairs = references.map((text) => gramsOf(text, metric)).map((theirs) => {
    const ours = clipped(grams, theirs);
    const size = theirs.length + (metric.bestReferenceBy === "f1" ? grams.length : 0);
    return { ours, theirs: clipped(theirs, grams), merit: ours.length / size || 0 };
  });
  const counted = metric.bestReferenceBy ? sorted(pairs, (pair) => pair.merit, -1).slice(0, 1) : pairs;
  return {
    inSummary: counted.flatMap((pair) => pair.ours),
    inReferences: pairs.map((pair) => (counted.includes(pair) ? pair.theirs : [])),
  };
}

function clipped(grams, otherGrams) {
  const unmatched = Map.groupBy(otherGrams, (gram) => gram.key);
  return grams.filter((gram) => unmatched.get(gram.key)?.pop()).map(({ start, end }) => ({ start, end, mark: "shared" }));
}
