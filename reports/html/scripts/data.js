// Reading what index.py and texts.py wrote. A score that is missing is NaN.

const OVERALL = "all";
const TIE = 1e-12;

const index = JSON.parse(byId("index").textContent);
const runs = index.runs.map((run, place) => ({ ...run, place }));
const metrics = index.metrics.map((metric, place) => ({ ...metric, place, scoreOf: unpacked(metric.scores) }));
const topics = index.topics.map(([id, docset, category, title, references, documents], place) => {
  return { id, docset, title, references, documents, place, category: index.categories[category] };
});
const means = new Map(index.means.map(([docset, categories]) => [docset, new Map(categories)]));
const wordsOf = unpacked(index.words);
const faultKinds = index.faults.map((kind) => ({ ...kind, summaries: new Set(kind.summaries) }));
const hasDocsets = index.docsets.length > 1;
const hasTexts = index.topicsInABlock !== null;

const runNamed = (name) => runs.find((run) => run.name === name);
const baseline = runNamed(index.baseline);
const topicsOf = (docset) => topics.filter((topic) => topic.docset === docset);
const faultsOf = (topic, run) => faultKinds.filter((kind) => kind.summaries.has(topic.place * runs.length + run.place));
const categoriesOf = (docset) => [...(means.get(docset)?.keys() ?? [OVERALL])];

// A function from a topic and a run to a figure. The array is decoded on first use.
function unpacked(base64) {
  let view;
  return (topic, run) => {
    view ??= new DataView(bytesOf(base64).buffer);
    return view.getFloat64(8 * (topic.place * runs.length + run.place), true);
  };
}

function bytesOf(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = characters.charCodeAt(place);
  return bytes;
}

function meanOf(run, metric, docset, category = OVERALL) {
  const found = means.get(docset)?.get(category)?.[metric.place][run.place];
  if (!found) return null;
  const [score, count, rank, mark, interval] = found;
  return { score, count, rank, mark, interval };
}

// One run less another, over the topics that both have.
function contest(run, against, metric, among) {
  const differences = among.map((topic) => metric.scoreOf(topic, run) - metric.scoreOf(topic, against));
  const shared = differences.filter((value) => !Number.isNaN(value));
  const wins = shared.filter((value) => value * metric.direction > TIE).length;
  const losses = shared.filter((value) => value * metric.direction < -TIE).length;
  const mean = shared.reduce((sum, value) => sum + value, 0) / shared.length;
  return { mean, wins, losses, ties: shared.length - wins - losses, count: shared.length };
}

function textsOf(topic) {
  const block = byId(`texts-${Math.floor(topic.place / index.topicsInABlock)}`);
  return JSON.parse(block.textContent)[topic.place % index.topicsInABlock];
}
