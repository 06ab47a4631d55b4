const data = JSON.parse(byId("data").textContent);
const tokensOf = new Map(data.tokens);
const wordPattern = new RegExp(data.word, "g");
const baseline = data.runs.indexOf(data.baseline);

const metricIndex = () => data.metrics.findIndex((metric) => metric.id === byId("metric").value);
const docsets = () => data.docsets.filter((each) => each.docset === byId("docset").value);
const scoresOf = (docset) => docset.scores[metricIndex()];
const nameOf = (docset) => (docset.title ? `${docset.topic}: ${docset.title}` : docset.topic);

function figure(value, signed = false) {
  const { factor, digits } = data.metrics[metricIndex()];
  return value === null ? "" : (signed && value > 0 ? "+" : "") + (value * factor).toFixed(digits);
}

function showView() {
  for (const view of document.querySelectorAll(".view")) {
    view.hidden = view.dataset.docset !== byId("docset").value || view.dataset.metric !== byId("metric").value;
  }
  const shown = docsets();
  const runs = [...data.runs.entries()];
  offer(byId("topic"), shown.map((each) => [each.topic, nameOf(each)]));
  offer(byId("first"), runs.filter(([run]) => shown.some((each) => hasCard(each, run))));
  if (byId("rival")) {
    offer(byId("rival"), runs.filter(([run]) => run !== baseline && shown.some((each) => scoresOf(each)[run] !== null)));
    showDuel();
  }
  showTopic();
}

function showDuel() {
  const run = Number.parseInt(byId("rival").value);
  const pairs = docsets()
    .map((docset) => ({ docset, ours: scoresOf(docset)[run] ?? null, theirs: scoresOf(docset)[baseline] }))
    .filter(({ ours, theirs }) => ours !== null && theirs !== null)
    .map((pair) => ({ ...pair, difference: pair.ours - pair.theirs }))
    .sort((a, b) => b.difference - a.difference);
  const widest = Math.max(...pairs.map((pair) => Math.abs(pair.difference))) || 1;
  const titles = ["topic", data.runs[run] ?? "", data.baseline, "difference"];
  const headers = titles.map((title, index) => element("th", { scope: "col", className: index ? "" : "label" }, title));
  byId("duel").replaceChildren(
    element("thead", {}, element("tr", {}, ...headers)),
    element("tbody", {}, ...pairs.map((pair) => duelRow(pair, run, widest))),
  );
  makeSortable(byId("duel"));
}

function duelRow({ docset, ours, theirs, difference }, run, widest) {
  const cell = (value, ...children) => {
    const made = element("td", {}, ...children);
    made.dataset.value = value;
    return made;
  };
  const bar = element("span", { className: difference < 0 ? "bar loss" : "bar gain" });
  bar.style.setProperty("--share", Math.abs(difference) / widest);
  const link = element("button", { type: "button", className: "link", onclick: () => openTopic(docset, run) }, nameOf(docset));
  return element(
    "tr",
    {},
    element("th", { scope: "row", className: "label" }, link),
    cell(ours, figure(ours)),
    cell(theirs, figure(theirs)),
    cell(difference, figure(difference, true), bar),
  );
}

function openTopic(docset, run) {
  byId("topic").value = docset.topic;
  byId("first").value = run;
  showTopic();
  byId("topics").scrollIntoView();
  document.querySelector("#topics h2").focus({ preventScroll: true });
}

function hasCard(docset, run) {
  return docset.summaries ? docset.summaries[run] !== null : scoresOf(docset)[run] !== null;
}

function showTopic() {
  const docset = docsets().find((each) => each.topic === byId("topic").value);
  if (!docset) return;
  const metric = data.metrics[metricIndex()];
  const length = Number(metric.id.match(/^rouge-(\d+)$/)?.[1] ?? 2);
  const read = (text) => analyse(text, length, wordPattern, tokensOf);
  const references = (docset.references ?? []).map(read);
  const scores = scoresOf(docset);
  const precedence = (run) => (String(run) === byId("first").value ? 2 : run === baseline ? 1 : 0);
  const runs = [...data.runs.keys()].filter((run) => hasCard(docset, run));
  runs.sort((a, b) => precedence(b) - precedence(a) || scores[b] - scores[a]);
  const summaries = runs.map((run) => read(docset.summaries?.[run] ?? ""));
  const card = (title, detail, paragraph) =>
    element("article", {}, element("h3", {}, title, element("small", {}, detail)), paragraph);
  const detail = (run) => (scores[run] === null ? "" : `${metric.name} ${figure(scores[run])}`);
  byId("summaries").replaceChildren(
    ...runs.map((run, index) => card(data.runs[run], detail(run), marked(summaries[index], references))),
  );
  byId("references").replaceChildren(
    ...references.map((each, index) => card(`Reference ${index + 1}`, "", marked(each, summaries.slice(0, 1)))),
  );
}

for (const each of document.querySelectorAll(".scripted")) each.hidden = false;
document.querySelectorAll(".view table").forEach(makeSortable);
byId("docset").onchange = byId("metric").onchange = showView;
byId("topic").onchange = byId("first").onchange = showTopic;
byId("rival")?.addEventListener("change", showDuel);
byId("theme").onchange = (event) => (document.documentElement.style.colorScheme = event.target.value);
showView();
