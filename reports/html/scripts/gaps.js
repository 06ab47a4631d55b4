// Lines that say why something is not there.

const gap = (...children) => element("p", { class: "gap" }, children);

// Completes "... has no score: ". `among` are the topics in view.
function whyUnscored(run, metric, among) {
  const these = among.length === 1 ? "this topic" : "these topics";
  if (metric.isRecorded) return `none was given for ${these}`;
  const lacking = metric.needs.find((need) => among.every((topic) => !topic[need]));
  if (lacking) return `it needs ${lacking}, and there are none for ${these}`;
  if (among.some((topic) => !Number.isNaN(wordsOf(topic, run)))) {
    const isAlone = run.role === "human" && among.every((topic) => topic.references < 2);
    return isAlone ? "a lone reference has no other to be scored against" : `the metric gave none for ${these}`;
  }
  return run.hasSummaries ? `no summary was given for ${these}` : "only ratings were given, and no summaries";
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
