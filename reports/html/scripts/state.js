// The page's one state. It lives in the address, so Back, reloading and sending a link all give the same view.

const VIEWS = ["ranking", "run", "topics", "summaries"];
const THEMES = ["auto", "light", "dark"];
const NOBODY = "";

// What the address leaves out. Each `by` is a table's order, such as "score.up".
const UNSAID = {
  view: "ranking", category: OVERALL, topic: "", find: "", flagged: "", page: "1", theme: "auto",
  by: "", "ranking-by": "", "categories-by": "", "baseline-by": "",
};

// An address may be old or mistyped, so each choice that this page lacks gives way to the opening one.
function readState() {
  const said = { ...UNSAID, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  const among = (choices, value, otherwise = choices[0]) => (choices.includes(value) ? value : otherwise);
  const names = runs.map((run) => run.name);
  const docset = among(index.docsets, said.docset, index.opening.docset);
  const run = among(names, said.run, index.opening.runs[0]);
  const rivals = [index.baseline, ...index.opening.runs, ...names, NOBODY].filter((name) => name !== run);
  const fields = {
    ...Object.fromEntries(Object.keys(UNSAID).map((name) => [name, said[name]])),
    view: among(VIEWS, said.view),
    docset,
    metric: among(metrics.map((metric) => metric.id), said.metric, index.opening.metric),
    run,
    against: among(rivals, said.against),
    category: among(categoriesOf(docset), said.category),
    theme: among(THEMES, said.theme),
  };
  // `fields` are the address's strings. Beside them are the things that they name.
  return {
    ...fields,
    fields,
    metric: metrics.find((metric) => metric.id === fields.metric),
    run: runNamed(run),
    against: runNamed(fields.against) ?? null,
  };
}

// The address of this state with some fields changed. Any other change starts a list at its first page.
function addressOf(state, changes) {
  const fields = { view: null, ...state.fields, page: UNSAID.page, ...changes };
  if (fields.against === fields.run) fields.against = "run" in changes ? state.run.name : state.fields.against;
  const said = Object.entries(fields).filter(([name, value]) => String(value) !== UNSAID[name]);
  return `#${new URLSearchParams(said)}`;
}

const link = (state, changes, ...children) => element("a", { href: addressOf(state, changes) }, children);

// What a link to a list of topics resets, so that an earlier search does not hide them.
const FRESH_LIST = { view: "topics", category: OVERALL, topic: "", find: "", flagged: "", by: "" };
