// Every topic's scores, a page at a time.

const TOPICS_ON_A_PAGE = 50;

// The list's columns by their keys in the address. A first choice of one puts the worst on top.
function topicColumns(state) {
  const { run, against, metric } = state;
  const columns = new Map([["topic", { title: "topic", firstSign: 1, valueOf: (topic) => topic.id }]]);
  const addForEach = (keys, title, firstSign, valueOf, cellOf) => {
    for (const [place, whose] of shownRuns(state).entries()) {
      const [value, made] = [(topic) => valueOf(topic, whose), (topic) => cellOf(topic, whose)];
      columns.set(keys[place], { title, whose, firstSign, valueOf: value, cellOf: made });
    }
  };
  addForEach(["score", "against"], metric.name, metric.direction, metric.scoreOf, (topic, whose) => topicScoreCell(topic, whose, metric));
  if (against) {
    const valueOf = (topic) => metric.scoreOf(topic, run) - metric.scoreOf(topic, against);
    const gainOf = (topic) => valueOf(topic) * metric.direction * metric.hasDirection;
    const cellOf = (topic, widest) => cell(difference(valueOf(topic), metric), bar(gainOf(topic) / widest || 0));
    columns.set("difference", { title: "difference", firstSign: metric.direction, valueOf, cellOf });
  }
  if (index.countsFaults) addForEach(["faults", "their-faults"], "faults", -1, (topic, whose) => faultsOf(topic, whose).length, faultsCell);
  addForEach(["words", "their-words"], "words", 1, wordsOf, wordsCell);
  return columns;
}

// The runs whose faults the filter looks at.
const filteredRuns = (state) => (state.whose === EITHER ? shownRuns(state) : [state[state.whose] ?? state.run]);

// The topics that pass the filters, in the chosen order. The summaries' view steps through the same list.
function topicList(state) {
  const columns = topicColumns(state);
  const chosen = readOrder(state.by);
  const order = columns.has(chosen.key) ? chosen : { key: "score", sign: state.metric.direction };
  const sought = state.find.trim().toLowerCase();
  const isSought = (kind) => [ANY_FAULT, kind.name].includes(state.fault);
  const passing = topicsOf(state.docset)
    .filter((topic) => [OVERALL, topic.category].includes(state.category))
    .filter((topic) => !sought || `${topic.id} ${topic.title}`.toLowerCase().includes(sought))
    .filter((topic) => !state.fault || filteredRuns(state).some((run) => faultsOf(topic, run).some(isSought)));
  return { columns, order, listed: sorted(passing, columns.get(order.key).valueOf, order.sign) };
}

// Completes "topics ...", and is empty if no filter is on.
function filterWords(state) {
  const whose = joined(filteredRuns(state).map((run) => named(run.name)), " or ");
  return [
    state.category !== OVERALL && [" in ", named(state.category)],
    state.find.trim() && [" that match ", element("q", {}, named(state.find.trim()))],
    state.fault && [" with ", state.fault === ANY_FAULT ? "a fault" : ["the fault ", element("q", {}, named(state.fault))], " in ", whose],
  ].filter(Boolean);
}

function drawTopics(state, heading, content) {
  const { run, metric } = state;
  const { columns, order, listed } = topicList(state);
  fillWith(heading, pairName(state));
  if (!listed.length) return fillWith(content, noTopicsGap(state));

  const pages = Math.ceil(listed.length / TOPICS_ON_A_PAGE);
  const page = Math.min(pages, Math.max(1, Number.parseInt(state.page) || 1));
  const changeOf = columns.get("difference")?.valueOf;
  const widest = changeOf && listed.reduce((most, topic) => Math.max(most, Math.abs(changeOf(topic)) || 0), TIE);
  const headers = [...columns].map(([key, { title, whose, firstSign }]) => {
    const plain = key === "topic" ? labelHeader(title) : header(named(title), whose && named(shortRunNames.get(whose.name)));
    return sortable(plain, state, "by", order, key, firstSign);
  });
  const rows = listed.slice((page - 1) * TOPICS_ON_A_PAGE, page * TOPICS_ON_A_PAGE).map((topic) => {
    const category = state.category === OVERALL && topic.category !== OVERALL && element("small", {}, named(topic.category));
    const name = labelCell(link(state, { view: "summaries", topic: topic.id, page }, topicName(topic)), " ", category);
    return [name, [...columns.values()].map((column) => column.cellOf?.(topic, widest))];
  });
  const scored = listed.filter((topic) => !Number.isNaN(metric.scoreOf(topic, run))).length;
  const fewer = scored < listed.length && [". ", named(run.name), ` has a score on ${scored.toLocaleString("en")}`];
  const title = [inDocset(state, counted(listed.length, "topic")), filterWords(state), ", ", named(metric.title), fewer];
  fillWith(
    content,
    unscoredGaps(shownRuns(state), metric, listed),
    tableOf("topic-list", title, headers, rows),
    pages > 1 && stepper(state, "page", page, pages, (place) => ({ page: place })),
  );
}

function noTopicsGap(state) {
  return gap("No topic passes these filters. ", link(state, FRESH_LIST, "Show every topic"), ".");
}

function topicScoreCell(topic, run, metric) {
  const score = metric.scoreOf(topic, run);
  if (!Number.isNaN(score)) return cell(figure(score, metric));
  return element("td", { class: "lacking", title: whyUnscored(run, metric, [topic]) }, "no score");
}

const wordsCell = (topic, run) => cell(Number.isNaN(wordsOf(topic, run)) ? "" : Math.round(wordsOf(topic, run)));

const faultsCell = (topic, run) => element("td", { class: "kinds" }, joined(faultsOf(topic, run).map(kindBadge), " "));

const kindBadge = ({ name, concern, meaning }) => element("span", { class: `badge ${concern}`, title: meaning }, name);

const topicName = (topic) => [named(topic.id), topic.title && [" ", element("bdi", { class: "title" }, topic.title)]];

// Links to the first, previous, next and last of `count` things. `changesFor` takes a place from 1.
function stepper(state, noun, place, count, changesFor) {
  const step = (name, text, target) => {
    const isOpen = target !== place && target >= 1 && target <= count;
    const href = isOpen && addressOf(state, changesFor(target));
    return element("a", { id: `${name}-${noun}`, href, "aria-label": `${name} ${noun}`, "data-step": "" }, text);
  };
  return element(
    "nav",
    { class: "stepper", "aria-label": `${noun}s` },
    step("first", "«", 1),
    step("previous", "‹ Previous", place - 1),
    element("span", {}, `${noun} ${place.toLocaleString("en")} of ${count.toLocaleString("en")}`),
    step("next", "Next ›", place + 1),
    step("last", "»", count),
  );
}
