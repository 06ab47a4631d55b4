// A text's words and their n-grams. `tokensOf` comes from the scorer, so stemming and stop words agree with it.
function analyse(text, length, pattern, tokensOf) {
  const words = [...text.matchAll(pattern)];
  const tokens = words.flatMap((word, index) => (tokensOf.get(word[0]) ?? []).map((token) => ({ token, index })));
  const grams = [];
  for (let start = 0; start + length <= tokens.length; start++) {
    const span = tokens.slice(start, start + length);
    grams.push({ key: span.map((each) => each.token).join(), first: span[0].index, last: span.at(-1).index });
  }
  return { text, words, grams };
}

// The text as a paragraph, with the n-grams that any of the others has marked.
function marked({ text, words, grams }, others) {
  const shared = new Set(others.flatMap((other) => other.grams.map((gram) => gram.key)));
  const stretches = [];
  for (const { first, last } of grams.filter((gram) => shared.has(gram.key))) {
    const previous = stretches.at(-1);
    if (previous && first <= previous.last) previous.last = last;
    else stretches.push({ first, last });
  }
  const paragraph = element("p");
  let written = 0;
  for (const { first, last } of stretches) {
    const end = words[last].index + words[last][0].length;
    paragraph.append(text.slice(written, words[first].index), element("mark", {}, text.slice(words[first].index, end)));
    written = end;
  }
  paragraph.append(text.slice(written));
  return paragraph;
}
