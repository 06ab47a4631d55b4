// Every topic's scores, a page at a time.

const TOPICS_ON_A_PAGE = 50;

// The list's columns by their keys in the address. A first choice of one puts the worst on top.
function topicColumns({ run, against, metric }) {
  const worstFirst = metric.direction;
  const scoreOf = (whose) => (topic) => metric.scoreOf(topic, whose);
  const columns = new Map();
  columns.set("topic", { heading: labelHeader("topic"), firstSign: 1, valueOf: (topic) => topic.id });
  columns.set("score", { heading: header(named(run.name)), firstSign: worstFirst, valueOf: scoreOf(run) });
  if (against) {
    const valueOf = (topic) => metric.scoreOf(topic, run) - metric.scoreOf(topic, against);
    columns.set("against", { heading: header(named(against.name)), firstSign: worstFirst, valueOf: scoreOf(against) });
    columns.set("difference", { heading: header("difference"), firstSign: worstFirst, valueOf });
  }
  columns.set("words", { heading: header("words"), firstSign: 1, valueOf: (topic) => wordsOf(topic, run) });
  if (hasFlags) columns.set("flags", { heading: header("flags"), firstSign: -1, valueOf: (topic) => faultCountOf(topic, run) });
  return columns;
}

// The topics that pass the filters, in the chosen order. The summaries' view steps through the same list.
function topicList(state) {
  const columns = topicColumns(state);
  const chosen = readOrder(state.by);
  const order = columns.has(chosen.key) ? chosen : { key: "score", sign: state.metric.direction };
  const sought = state.find.trim().toLowerCase();
  const passing = topicsOf(state.docset)
    .filter((topic) => [OVERALL, topic.category].includes(state.category))
    .filter((topic) => !sought || `${topic.id} ${topic.title}`.toLowerCase().includes(sought))
    .filter((topic) => !state.flagged || faultCountOf(topic, state.run) > 0);
  return { columns, order, listed: sorted(passing, columns.get(order.key).valueOf, order.sign) };
}

function drawTopics(state, heading, content) {
  const { run, against, metric } = state;
  const { columns, order, listed } = topicList(state);
  fillWith(heading, pairName(state));
  if (!listed.length) return fillWith(content, noTopicsGap(state));

  const pages = Math.ceil(listed.length / TOPICS_ON_A_PAGE);
  const page = Math.min(pages, Math.max(1, Number.parseInt(state.page) || 1));
  const shown = listed.slice((page - 1) * TOPICS_ON_A_PAGE, page * TOPICS_ON_A_PAGE);
  const changeOf = columns.get("difference")?.valueOf;
  const widest = changeOf && listed.reduce((most, topic) => Math.max(most, Math.abs(changeOf(topic)) || 0), TIE);
  const headers = [...columns].map(([key, column]) => sortable(column.heading, state, "by", order, key, column.firstSign));
  const scope = state.category === OVERALL ? "" : [" in ", named(state.category)];
  const title = [`Docset ${state.docset}, ${counted(listed.length, "topic")}`, scope, ", ", named(metric.title)];
  fillWith(
    content,
    unscoredGaps([run, against].filter(Boolean), metric, listed),
    tableOf("topic-list", title, headers, shown.map((topic) => topicRow(state, topic, page, widest))),
    pages > 1 && stepper(state, "page", page, pages, (place) => ({ page: place })),
  );
}

function noTopicsGap(state) {
  return gap("No topic passes these filters. ", link(state, FRESH_LIST, "Show every topic"), ".");
}

function topicRow(state, topic, page, widest) {
  const { run, against, metric } = state;
  const scoreCell = (whose) => {
    const score = metric.scoreOf(topic, whose);
    if (!Number.isNaN(score)) return cell(figure(score, metric));
    return element("td", { class: "lacking", title: whyUnscored(whose, metric, [topic]) }, "no score");
  };
  const change = against ? metric.scoreOf(topic, run) - metric.scoreOf(topic, against) : NaN;
  const words = wordsOf(topic, run);
  const category = state.category === OVERALL && topic.category !== OVERALL && element("small", {}, named(topic.category));
  return [
    labelCell(link(state, { view: "summaries", topic: topic.id, page }, topicName(topic)), " ", category),
    scoreCell(run),
    against && [scoreCell(against), cell(difference(change, metric), bar((change * metric.direction) / widest || 0))],
    cell(Number.isNaN(words) ? "" : Math.round(words)),
    flagsCell(topic, run),
  ];
}

const flagsCell = (topic, run) => hasFlags && cell(faultCountOf(topic, run) > 0 && badge(faultCountOf(topic, run)));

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
