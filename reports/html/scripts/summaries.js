// One topic: two runs' summaries side by side, the sources, the references, and every run's scores.

function drawSummaries(state, heading, content) {
  const { listed, columns, order } = topicList(state);
  const topic = state.topic ? topicsOf(state.docset).find((each) => each.id === state.topic) : listed[0];
  fillWith(heading, topic ? topicName(topic) : "Summaries");
  if (!topic && !state.topic) return fillWith(content, noTopicsGap(state));
  if (!topic) {
    const whole = hasDocsets ? `Docset ${state.docset}` : "This page";
    return fillWith(content, gap(`${whole} has no topic `, named(state.topic), ". ", link(state, FRESH_LIST, "Show its topics"), "."));
  }
  // The topic is named in every address from here, so that choosing another run or metric keeps it.
  state.fields.topic = topic.id;
  if (hasTexts && document.readyState === "loading") return fillWith(content, gap("The texts are loading."));
  const texts = hasTexts ? textsOf(topic) : null;
  const place = listed.indexOf(topic) + 1;
  const category = topic.category !== OVERALL && link(state, { ...FRESH_LIST, category: topic.category }, named(topic.category));
  const facts = [hasDocsets && `Docset ${topic.docset}`, category, listWords(state, columns.get(order.key), order)];
  fillWith(
    content,
    element("div", { class: "topic-line" },
      element("p", { class: "lede" }, joined(facts.filter(Boolean), " · ")),
      place > 0 && listed.length > 1 && stepper(state, "topic", place, listed.length, (target) => ({ topic: listed[target - 1].id }))),
    texts?.narrative && element("p", { class: "lede", dir: directionOf(texts.narrative) }, texts.narrative),
    texts ? topicCards(state, topic, texts) : gap("This page was made without texts, so it has only the scores."),
    topicScores(state, topic),
  );
  if (texts) drawReviewCount();
}

// Says which topics Previous and Next step through.
function listWords(state, { title, whose }, { sign }) {
  const filters = filterWords(state);
  const everyTopic = link(state, { ...FRESH_LIST, view: "summaries", topic: state.fields.topic, by: state.by }, "Drop the filter");
  const owner = whose && [named(shortRunNames.get(whose.name)), "’s "];
  const order = [", by ", owner, named(title), sign > 0 ? ", lowest first" : ", highest first"];
  const words = filters.length ? [element("b", {}, "Only topics", filters), order, ". ", everyTopic] : ["All topics", order];
  return element("span", { id: "listed" }, words);
}

function topicCards(state, topic, texts) {
  const { metric } = state;
  const summaries = shownRuns(state).map((run) => summaryOf(texts, run, metric));
  const overlaps = summaries.map((summary) => overlapOf(summary, texts.references, metric));
  const pane = texts.documents.length ? new SourcePane(topic, texts, summaries.find(Boolean)) : null;
  const cards = shownRuns(state).map((run, place) => {
    return summaryCard(state, topic, run, summaries[place] && annotated(summaries[place], overlaps[place].inSummary, metric, pane));
  });
  cards[0].classList.add("aimed");
  const references = texts.references.map((text, place) => {
    const title = element("h3", {}, texts.references.length > 1 ? `Reference ${place + 1}` : "Reference");
    return element("article", {}, title, marked(text, overlaps[0].inReferences[place] ?? []));
  });
  const remedy = [
    "The documents are not on this page, which quotes only what shows a fault or was left out. ",
    "To read and search them here, make it with ",
  ];
  return [
    marksLegend(state, summaries.filter(Boolean), references.length > 0),
    element("div", { class: "reviewed" },
      reviewBar(cards.length),
      element("div", { id: "reading" }, element("div", { id: "summaries", class: "cards" }, cards), pane?.element)),
    !pane && topic.documents > 0 && element("p", { id: "no-sources", class: "legend" }, remedy, element("code", {}, "--sources"), "."),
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
    { tabindex: -1 },
    element("header", {}, element("h3", {}, named(run.name)), passages && verdictButtons(topic, run)),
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
  const key = (mark, name, ...meaning) => element("li", {}, markKey(mark, name), " ", meaning);
  const hasMark = (mark) => summaries.some(({ flags }) => flags.some((flag) => flag.mark === mark && flag.start < flag.end));
  const hasOverlap = metric.gramLength > 0 && hasReferences;
  const hasScores = summaries.some(({ hasOwnClaims, claims }) => hasOwnClaims && claims.some((claim) => !claim.reason));
  const hasEvidence = summaries.some(({ hasOwnClaims, omissions }) => hasOwnClaims || omissions.length);
  const unit = metric.gramLength === 1 ? "words" : `runs of ${metric.gramLength} words`;
  return element(
    "ul",
    { id: "marks-legend", class: "legend" },
    hasOverlap && key("shared", "shared", `${unit} that `, named(metric.name), " counts. The references are marked against ", named(run.name), "."),
    hasScores && element("li", {}, "After each claim: its ", named(metric.name), " score."),
    hasMark("unsupported") && key("unsupported", "unsupported", "words that the sources do not seem to support."),
    hasMark("fault") && key("fault", "a fault", "of form, or against a requirement."),
    !hasOverlap && !hasEvidence && element("li", {}, named(metric.name), " has no evidence to mark here."),
    summaries.some(({ text, limit }) => limit < text.length) && key("beyond", "past the word limit", "and so not scored."),
  );
}

function topicScores(state, topic) {
  const { metric } = state;
  const present = runs.filter((run) => metrics.some((each) => !Number.isNaN(each.scoreOf(topic, run))));
  const columns = [...new Set([metric, ...metrics])];
  const rows = sorted(present, (run) => metric.scoreOf(topic, run), -metric.direction).map((run) => {
    const name = run === state.run ? element("b", {}, named(run.name)) : link(state, { against: run.name }, named(run.name));
    const scores = columns.map((each) => cell(figure(each.scoreOf(topic, run), each)));
    return [labelCell(name), scores, index.countsFaults && faultsCell(topic, run)];
  });
  const title = ["Every run on this topic. Choose one to set it against ", named(state.run.name), "."];
  const headers = [labelHeader("run"), columns.map(metricHeader), index.countsFaults && header("faults")];
  const others = runs.filter((run) => !hasTexts || !shownRuns(state).includes(run));
  return [tableOf("topic-scores", title, headers, rows), unscoredGaps(others, metric, [topic])];
}
