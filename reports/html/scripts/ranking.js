// The answer, the ranking, the trade, the faults, the categories and the tests. All of them came with the page.

function drawRanking(state) {
  const { docset, metric } = state;
  const among = topicsOf(docset);
  drawPanels("ranking", state, () => unscoredGaps(runs, metric, among));
  drawPanels("trade", state, (isShown) => !isShown && gap("Too few runs have both scores here."));
  drawPanels("faults", state, (isShown) => !isShown && faultKinds.length > 0 && gap("No fault was found in this docset."));
  drawPanels("categories", state, (isShown) => {
    return isShown ? [] : gap(categoriesOf(docset).length > 1 ? "No run has a score here." : "This docset has no categories.");
  });
  drawPanels("baseline", state, (isShown) => {
    const lacking = unscoredGaps([baseline], metric, among, " So no run is tested against it here.");
    return isShown || lacking.length ? lacking : gap("No other run has a score on the baseline's topics.");
  });
}

// `gapsOf` is told whether a panel shows.
function drawPanels(id, state, gapsOf) {
  const section = byId(id);
  if (!section) return;
  const panels = [...section.querySelectorAll(".panel")];
  const isChosen = ({ dataset }) => dataset.docset === state.docset && [undefined, state.metric.id].includes(dataset.metric);
  for (const panel of panels) panel.classList.toggle("chosen", isChosen(panel));
  for (const panel of panels.filter(isChosen)) {
    for (const table of panel.querySelectorAll("table")) sortWritten(table, state, `${id}-by`);
    for (const anchor of panel.querySelectorAll("a[data-run]")) anchor.href = addressOf(state, targetOf(anchor.dataset));
  }
  fillWith(section.querySelector(".gaps"), gapsOf(panels.some(isChosen)));
}

// A name leads to its run, against the baseline, and a figure to the topics that it is made of.
function targetOf({ run: place, fault, metric, category }) {
  const run = runs[place].name;
  if (fault !== undefined) return { ...FRESH_LIST, run, fault, whose: "run" };
  if (metric !== undefined) return { ...FRESH_LIST, run, metric: metrics[metric].id, category: index.categories[category] };
  return { view: "run", run, against: null };
}

const NAME_SIDES = ["above-right", "below-right", "above-left", "below-left"];

// Writes each run's name by its dot, on the first side that has room. Where none has, the dot's number leads to the key.
function placeDotNames() {
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  for (const field of document.querySelectorAll(".view:not([hidden]) .chosen .field")) {
    const dots = [...field.querySelectorAll(".dot")];
    const taken = dots.map((dot) => dot.getBoundingClientRect());
    const bounds = field.getBoundingClientRect();
    for (const dot of dots) {
      const name = fillWith(dot.querySelector(".name"), shortRunNames.get(runs[dot.dataset.run].name));
      const hasRoom = (side) => {
        name.dataset.side = side;
        const box = name.getBoundingClientRect();
        return box.left >= bounds.left && box.right <= bounds.right && !taken.some((other) => overlap(box, other));
      };
      if (NAME_SIDES.some(hasRoom)) taken.push(name.getBoundingClientRect());
      else name.replaceChildren();
    }
  }
}
