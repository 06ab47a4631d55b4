// The page's one state. It lives in the address, so Back, reloading and sending a link all give the same view.

const VIEWS = ["ranking", "run", "topics", "summaries"];
const THEMES = ["auto", "light", "dark"];
const NOBODY = "";
const ANY_FAULT = "*";
const EITHER = "either";

// Each is a table's order, such as "score.up". Another metric has an order of its own, so choosing one resets these.
const METRICS_ORDERS = { "ranking-by": "", "categories-by": "", "baseline-by": "" };

// What the address leaves out. With no `against`, a run is set against the baseline.
const UNSAID = {
  view: "ranking", docset: index.opening.docset, against: null, topic: "", page: "1", theme: "auto",
  category: OVERALL, find: "", fault: "", whose: EITHER, by: "", "faults-by": "", "run-by": "", ...METRICS_ORDERS,
};

// What a link to a list of topics resets, so that an earlier search does not hide them.
const FRESH_LIST = { view: "topics", category: OVERALL, topic: "", find: "", fault: "", whose: EITHER, by: "" };

// An address may be old or mistyped. Each choice that this page lacks gives way to the opening one, and is in `lacking`.
function readState() {
  const said = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const lacking = [];
  const among = (field, choices, otherwise, noun) => {
    if (choices.includes(said[field])) return said[field];
    if (noun && field in said) lacking.push({ noun, name: said[field] });
    return otherwise;
  };
  const names = runs.map((run) => run.name);
  const docset = among("docset", index.docsets, UNSAID.docset, "docset");
  const fields = {
    ...Object.fromEntries(Object.entries(UNSAID).map(([name, unsaid]) => [name, said[name] ?? unsaid])),
    view: among("view", VIEWS, UNSAID.view),
    docset,
    metric: among("metric", metrics.map((metric) => metric.id), index.opening.metric, "metric"),
    run: among("run", names, index.opening.runs[0], "run"),
    against: among("against", [...names, NOBODY], null, "run"),
    category: among("category", categoriesOf(docset), OVERALL, "category"),
    fault: among("fault", ["", ANY_FAULT, ...faultKinds.map((kind) => kind.name)], "", "fault of the kind"),
    whose: among("whose", ["run", "against"], EITHER),
    theme: among("theme", THEMES, UNSAID.theme),
  };
  // The address keeps a chosen rival even while it is the run too, so that stepping through the runs does not lose it.
  const rivals = [fields.against, index.baseline, ...index.opening.runs, ...names];
  const against = rivals.find((name) => name !== null && name !== fields.run);
  // `fields` are the address's strings. Beside them are the things that they name.
  return {
    ...fields,
    fields,
    lacking,
    metric: metrics.find((metric) => metric.id === fields.metric),
    run: runNamed(fields.run),
    against: runNamed(against) ?? null,
  };
}

// The address of this state with some fields changed. Any other change starts a list at its first page.
function addressOf(state, changes) {
  const isOtherMetric = "metric" in changes && changes.metric !== state.fields.metric;
  const fields = { ...state.fields, page: UNSAID.page, ...(isOtherMetric && METRICS_ORDERS), ...changes };
  const said = Object.entries(fields).filter(([name, value]) => value !== null && String(value) !== UNSAID[name]);
  return `#${new URLSearchParams(said)}`;
}

const link = (state, changes, ...children) => element("a", { href: addressOf(state, changes) }, children);

const shownRuns = ({ run, against }) => [run, against].filter(Boolean);
