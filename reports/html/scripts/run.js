// One run by every metric at once, beside any other.

function drawRun(state, heading, content) {
  const { run, against, docset } = state;
  const among = topicsOf(docset);
  const shown = [run, against].filter(Boolean);
  const gaps = metrics.map((metric) => unscoredGaps(shown, metric, among));
  fillWith(heading, pairName(state));
  fillWith(content, metricsTable(state, among), gaps, against && contestLegend(state), runCategories(state));
}

const pairName = ({ run, against }) => [named(run.name), against && [element("span", {}, " against "), named(against.name)]];

function metricsTable(state, among) {
  const { run, against, docset } = state;
  const headers = [labelHeader("metric"), header(named(run.name)), header("95% interval"), header("rank"), header("topics")];
  if (against) headers.push(header(named(against.name)), ...["difference", "won", "tied", "lost"].map((title) => header(title)));
  const rows = metrics.map((metric) => {
    const ours = meanOf(run, metric, docset);
    const ranked = runs.filter((each) => meanOf(each, metric, docset)?.rank).length;
    return [
      labelCell(named(metric.title)),
      cell(ours && link(state, { ...FRESH_LIST, metric: metric.id }, element("b", {}, figure(ours.score, metric)))),
      element("td", { class: "interval" }, ours?.interval),
      cell(ours?.rank && `${ours.rank} of ${ranked}`),
      cell(ours?.count.toLocaleString("en")),
      against && contestCells(state, metric, among),
    ];
  });
  return tableOf("run-metrics", `Docset ${docset}, every metric`, headers, rows);
}

function contestCells(state, metric, among) {
  const { run, against, docset } = state;
  const theirs = meanOf(against, metric, docset);
  const { mean, wins, ties, losses, count } = contest(run, against, metric, among);
  const theirCell = cell(theirs && figure(theirs.score, metric));
  if (!count) return [theirCell, cell(), cell(), cell(), cell()];
  const listed = (sign, topicCount) => {
    const by = `difference.${sign * metric.direction > 0 ? "up" : "down"}`;
    return link(state, { ...FRESH_LIST, metric: metric.id, by }, topicCount.toLocaleString("en"));
  };
  const mark = against === baseline && verdictMark(meanOf(run, metric, docset).mark);
  return [theirCell, cell(difference(mean, metric), mark), cell(listed(-1, wins)), cell(ties), cell(listed(1, losses))];
}

function contestLegend({ against }) {
  const tested = against === baseline
    ? "▲ ▼: significantly better or worse."
    : ["They are not tested for significance: only those from ", named(baseline.name), " are."];
  return element("p", { class: "legend" }, "Differences are over the topics that both runs have. ", tested);
}

function runCategories(state) {
  const { run, against, docset } = state;
  const categories = categoriesOf(docset).slice(1);
  if (!categories.length) return null;
  const members = new Map(categories.map((category) => [category, []]));
  // A category in which no run has a score has no row.
  for (const topic of topicsOf(docset)) members.get(topic.category)?.push(topic);
  const scoreCell = (category, metric) => {
    const mean = meanOf(run, metric, docset, category);
    if (!mean) return cell();
    const change = against ? contest(run, against, metric, members.get(category)).mean : NaN;
    const tone = Math.abs(change) > TIE ? (change * metric.direction > 0 ? "better" : "worse") : "";
    const target = { ...FRESH_LIST, metric: metric.id, category };
    const beside = against && element("small", { class: `change ${tone}` }, difference(change, metric));
    return cell(link(state, target, figure(mean.score, metric)), " ", beside);
  };
  const rows = categories.map((category) => [
    labelCell(named(category)),
    cell(members.get(category).length),
    metrics.map((metric) => scoreCell(category, metric)),
  ]);
  const title = [named(run.name), " by category", against && [", with its difference from ", named(against.name)]];
  return tableOf("run-categories", title, [labelHeader("category"), header("topics"), metrics.map(metricHeader)], rows);
}

const metricHeader = (metric) => header(named(metric.name), metric.direction < 0 && "lower is better");
