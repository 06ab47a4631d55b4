// The ranking, the categories and the tests against the baseline. Their tables came with the page.

function drawRanking(state) {
  const { docset, metric } = state;
  const among = topicsOf(docset);
  fillWith(byId("metric-line"), element("b", {}, named(metric.name)), ": ", metric.line);
  const unscored = () => unscoredGaps(runs, metric, among);
  drawPanels("ranking", state, unscored);
  drawPanels("categories", state, (isShown) => {
    return isShown ? [] : gap(categoriesOf(docset).length > 1 ? "No run has a score here." : "This docset has no categories.");
  });
  drawPanels("baseline", state, (isShown) => {
    const lacking = unscoredGaps([baseline], metric, among, " So no run is tested against it here.");
    return isShown || lacking.length ? lacking : gap("No other run has a score on the baseline's topics.");
  });
}

// `gapsOf` is told whether a table shows.
function drawPanels(id, state, gapsOf) {
  const section = byId(id);
  if (!section) return;
  const panels = [...section.querySelectorAll(".panel")];
  const isChosen = ({ dataset }) => dataset.docset === state.docset && [undefined, state.metric.id].includes(dataset.metric);
  for (const panel of panels) panel.classList.toggle("chosen", isChosen(panel));
  for (const panel of panels.filter(isChosen)) {
    sortWritten(panel.querySelector("table"), state, `${id}-by`);
    for (const anchor of panel.querySelectorAll("a[data-run]")) anchor.href = addressOf(state, targetOf(anchor.dataset, id));
  }
  fillWith(section.querySelector(".gaps"), gapsOf(panels.some(isChosen)));
}

// A name leads to its run, and a figure to the topics that it is made of.
function targetOf(dataset, section) {
  const run = runs[dataset.run].name;
  if (dataset.flagged !== undefined) return { ...FRESH_LIST, run, flagged: "yes" };
  if (dataset.metric !== undefined) {
    return { ...FRESH_LIST, run, metric: metrics[dataset.metric].id, category: index.categories[dataset.category] };
  }
  return section === "baseline" ? { view: "run", run, against: baseline.name } : { view: "run", run };
}
