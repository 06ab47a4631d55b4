// One run by every metric at once, beside any other.

const REVERSED_MARKS = { "▲": "▼", "▼": "▲" };

function drawRun(state, heading, content) {
  const among = topicsOf(state.docset);
  const gaps = metrics.map((metric) => unscoredGaps(shownRuns(state), metric, among));
  fillWith(heading, pairName(state));
  fillWith(content, metricsTable(state, among), gaps, state.against && contestLegend(state), runCategories(state));
}

const pairName = ({ run, against }) => [named(run.name), against && [element("span", {}, " against "), named(against.name)]];

// A caption, which names the docset only if there are several.
const inDocset = ({ docset }, subject) => (hasDocsets ? `Docset ${docset}, ${subject}` : subject[0].toUpperCase() + subject.slice(1));

function metricsTable(state, among) {
  const { run, against, docset } = state;
  const headers = [labelHeader("metric"), header(named(run.name))];
  if (against) headers.push(header(named(against.name)), ...["difference", "won", "tied", "lost"].map((title) => header(title)));
  headers.push(header("95% interval", named(`of ${shortRunNames.get(run.name)}`)), header("rank"), header("topics"));
  const rows = metrics.map((metric) => {
    const ours = meanOf(run, metric, docset);
    const ranked = runs.filter((each) => meanOf(each, metric, docset)?.rank).length;
    return [
      labelCell(named(metric.title)),
      cell(ours && link(state, { ...FRESH_LIST, metric: metric.id }, element("b", {}, figure(ours.score, metric)))),
      against && contestCells(state, metric, among),
      element("td", { class: "interval" }, ours?.interval),
      cell(ours?.rank && `${ours.rank} of ${ranked}`),
      cell(ours?.count.toLocaleString("en")),
    ];
  });
  return tableOf("run-metrics", inDocset(state, "every metric"), headers, rows);
}

function contestCells(state, metric, among) {
  const { run, against, docset } = state;
  const theirs = meanOf(against, metric, docset);
  const { mean, wins, ties, losses, count } = contest(run, against, metric, among);
  const theirCell = cell(theirs && figure(theirs.score, metric));
  if (!count) return [theirCell, cell(), cell(), cell(), cell()];
  if (!metric.hasDirection) return [theirCell, cell(difference(mean, metric)), cell(), cell(), cell()];
  const listed = (sign, topicCount) => {
    const by = `difference.${sign * metric.direction > 0 ? "up" : "down"}`;
    return link(state, { ...FRESH_LIST, metric: metric.id, by }, topicCount.toLocaleString("en"));
  };
  const mark = against === baseline ? meanOf(run, metric, docset).mark : run === baseline && REVERSED_MARKS[theirs.mark];
  return [theirCell, cell(difference(mean, metric), verdictMark(mark)), cell(listed(-1, wins)), cell(ties), cell(listed(1, losses))];
}

function contestLegend(state) {
  const tested = shownRuns(state).includes(baseline)
    ? ["▲ ▼: ", named(state.run.name), " is clearly better or worse. With no mark, these topics do not tell the two apart."]
    : ["They are not tested for significance: only those from ", named(baseline.name), " are."];
  return element("p", { class: "legend" }, "Differences are over the topics that both runs have. ", tested);
}

function runCategories(state) {
  const { run, against, docset } = state;
  const categories = categoriesOf(docset).slice(1);
  if (!categories.length) return null;
  const members = Map.groupBy(topicsOf(docset), (topic) => topic.category);
  const weakest = metrics.map((metric) => weakestScore(categories.map((each) => meanOf(run, metric, docset, each)), metric));
  const scoreCell = (category, metric, topicCount) => {
    const mean = meanOf(run, metric, docset, category);
    if (!mean) return cell();
    const change = against ? contest(run, against, metric, members.get(category)).mean : NaN;
    const tone = metric.hasDirection && Math.abs(change) > TIE ? (change * metric.direction > 0 ? "better" : "worse") : "";
    return element(
      "td",
      { "data-value": mean.score },
      Math.abs(mean.score - weakest[metric.place]) <= TIE && [badge("weakest"), " "],
      link(state, { ...FRESH_LIST, metric: metric.id, category }, figure(mean.score, metric)),
      mean.count < topicCount && ` (n=${mean.count})`,
      against && [" ", element("small", { class: `change ${tone}` }, difference(change, metric))],
    );
  };
  const rows = categories.map((category) => {
    const topicCount = Math.max(...metrics.map((metric) => meanOf(run, metric, docset, category)?.count ?? 0));
    const scores = metrics.map((metric) => scoreCell(category, metric, topicCount));
    return [labelCell(named(category)), element("td", { "data-value": topicCount }, topicCount), scores];
  });
  const title = [named(run.name), " by category", against && [", with its difference from ", named(against.name)]];
  const headers = [labelHeader(named("category")), header(named("topics")), metrics.map(metricHeader)];
  const frame = tableOf("run-categories", title, headers, rows);
  sortWritten(frame.querySelector("table"), state, "run-by");
  return frame;
}

// The worst of the categories' means, or NaN if none is worse than another.
function weakestScore(ofCategories, metric) {
  const scores = sorted(ofCategories.filter(Boolean).map((mean) => mean.score), (score) => score, metric.direction);
  return metric.hasDirection && Math.abs(scores[0] - scores.at(-1)) > TIE ? scores[0] : NaN;
}

const metricHeader = (metric) => header(named(metric.name), metric.direction < 0 && "lower is better");
