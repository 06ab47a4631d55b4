// Lines that say why something is not there.

const gap = (...children) => element("p", { class: "gap" }, children);

// Completes "... has no score: ". `among` are the topics in view.
function whyUnscored(run, metric, among) {
  const these = among.length === 1 ? "this topic" : "these topics";
  if (metric.isRecorded) return `none was given for ${these}`;
  if (among.every((topic) => Number.isNaN(wordsOf(topic, run)))) {
    return run.hasSummaries ? `no summary was given for ${these}` : "only ratings were given, and no summaries";
  }
  const needs = run.role === "human" ? metric.needs.map((need) => need.replace(/^r/, "two r")) : metric.needs;
  return `the metric needs ${needs.join(" and ")}, which ${these} ${among.length === 1 ? "lacks" : "lack"}`;
}

// A line for each reason why some of these runs have no score on any of the topics.
function unscoredGaps(candidates, metric, among, sequel = "") {
  const byReason = new Map();
  for (const run of candidates.filter((run) => among.every((topic) => Number.isNaN(metric.scoreOf(topic, run))))) {
    const reason = whyUnscored(run, metric, among);
    byReason.set(reason, [...(byReason.get(reason) ?? []), named(run.name)]);
  }
  return [...byReason].map(([reason, names]) => {
    return gap("No ", named(metric.name), " score for ", joined(names, ", "), `: ${reason}.${sequel}`);
  });
}
