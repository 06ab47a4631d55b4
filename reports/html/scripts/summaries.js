// One topic: two runs' summaries side by side, the references, and every run's scores.

function drawSummaries(state, heading, content) {
  const { listed } = topicList(state);
  const topic = state.topic ? topicsOf(state.docset).find((each) => each.id === state.topic) : listed[0];
  fillWith(heading, topic ? topicName(topic) : "Summaries");
  if (!topic && !state.topic) return fillWith(content, noTopicsGap(state));
  if (!topic) {
    const others = link(state, FRESH_LIST, "Show its topics");
    return fillWith(content, gap(`Docset ${state.docset} has no topic `, named(state.topic), ". ", others, "."));
  }
  // The topic is named in every address from here, so that choosing another run or metric keeps it.
  state.fields.topic = topic.id;
  if (hasTexts && document.readyState === "loading") return fillWith(content, gap("The texts are loading."));
  const texts = hasTexts ? textsOf(topic) : null;
  const place = listed.indexOf(topic) + 1;
  const category = topic.category !== OVERALL && link(state, { ...FRESH_LIST, category: topic.category }, named(topic.category));
  fillWith(
    content,
    element("div", { class: "topic-line" },
      element("p", { class: "lede" }, joined([index.docsets.length > 1 && `Docset ${topic.docset}`, category].filter(Boolean), " · ")),
      place > 0 && listed.length > 1 && stepper(state, "topic", place, listed.length, (target) => ({ topic: listed[target - 1].id }))),
    texts?.narrative && element("p", { class: "lede", dir: directionOf(texts.narrative) }, texts.narrative),
    texts ? topicCards(state, topic, texts) : gap("This page was made without texts, so it has only the scores."),
    topicScores(state, topic),
  );
}

function topicCards(state, topic, texts) {
  const { metric } = state;
  const shown = [state.run, state.against].filter(Boolean);
  const summaries = shown.map((run) => summaryOf(texts, run, metric));
  const gramsIn = (text, limit) => (metric.gramLength ? gramsOf(text, metric, limit) : []);
  const referenceGrams = texts.references.map((text) => gramsIn(text));
  const summaryGrams = summaries.map((summary) => (summary ? gramsIn(summary.text, summary.limit) : []));
  const cards = shown.map((run, place) => {
    const shared = sharedSpans(summaryGrams[place], referenceGrams.flat());
    return summaryCard(state, topic, run, summaries[place] && annotated(summaries[place], shared, metric));
  });
  const references = texts.references.map((text, place) => {
    const title = element("h3", {}, texts.references.length > 1 ? `Reference ${place + 1}` : "Reference");
    return element("article", {}, title, marked(text, sharedSpans(referenceGrams[place], summaryGrams[0])));
  });
  return [
    marksLegend(state, summaries.filter(Boolean), references.length > 0),
    element("div", { id: "summaries", class: "cards" }, cards),
    references.length > 0 && element("div", { id: "references", class: "cards" }, references),
  ];
}

function summaryCard(state, topic, run, passages) {
  const chips = metrics.filter((metric) => !Number.isNaN(metric.scoreOf(topic, run))).map((metric) => {
    const chip = link(state, { metric: metric.id }, named(metric.name), " ", element("b", {}, figure(metric.scoreOf(topic, run), metric)));
    chip.dataset.stay = `chip.${run.place}.${metric.place}`;
    chip.setAttribute("aria-current", metric === state.metric);
    return chip;
  });
  return element(
    "article",
    {},
    element("h3", {}, named(run.name)),
    element("p", { class: "chips" }, chips),
    passages ? [unscoredGaps([run], state.metric, [topic]), passages] : gap(whyNoSummary(run)),
  );
}

function whyNoSummary(run) {
  if (run.role === "human") return "The humans' summaries are the references, so this row has no text of its own.";
  return run.hasSummaries ? "This run has no summary of this topic." : "Only ratings were given for this run, and no summaries.";
}

// Explains each kind of mark that is in view, and says so if the metric has none.
function marksLegend({ metric, run }, summaries, hasReferences) {
  const key = (kind, name, ...meaning) => element("li", {}, element("span", { class: `key ${kind}` }, name), " ", meaning);
  const evidence = summaries.flatMap((summary) => summary.evidence);
  const hasOverlap = metric.gramLength > 0 && hasReferences;
  const unit = metric.gramLength === 1 ? "words" : `runs of ${metric.gramLength} words`;
  return element(
    "ul",
    { id: "marks-legend", class: "legend" },
    hasOverlap && key("shared", "shared", `${unit} that `, named(metric.name), " matches. The references are marked against ", named(run.name), "."),
    evidence.length > 0 && element("li", {}, "Under each passage: its ", named(metric.name), " score, and why."),
    evidence.some((each) => each.spans.length) && key("unsupported", "unsupported", "according to ", named(metric.name), "."),
    !hasOverlap && !evidence.length && element("li", {}, named(metric.name), " has no evidence to mark here."),
    summaries.some((summary) => summary.faults.length) && key("fault", "flagged", "by the checks for faults, whatever the metric."),
    summaries.some(({ text, limit }) => limit < text.length) && key("beyond", "past the word limit", "and so not scored."),
  );
}

function topicScores(state, topic) {
  const { metric } = state;
  const present = runs.filter((run) => metrics.some((each) => !Number.isNaN(each.scoreOf(topic, run))));
  const rows = sorted(present, (run) => metric.scoreOf(topic, run), -metric.direction).map((run) => {
    const name = run === state.run ? element("b", {}, named(run.name)) : link(state, { against: run.name }, named(run.name));
    return [
      labelCell(name),
      metrics.map((each) => cell(figure(each.scoreOf(topic, run), each))),
      flagsCell(topic, run),
    ];
  });
  const title = ["Every run on this topic. Choose one to set it against ", named(state.run.name), "."];
  const headers = [labelHeader("run"), metrics.map(metricHeader), hasFlags && header("flags")];
  const others = runs.filter((run) => !hasTexts || ![state.run, state.against].includes(run));
  return [tableOf("topic-scores", title, headers, rows), unscoredGaps(others, metric, [topic])];
}
