// A reader's verdicts on summaries. The browser keeps them, and they download as a file that --ratings reads.

const VERDICTS = [{ name: "Sound", value: 1, key: "s" }, { name: "Faulty", value: 0, key: "f" }];
const STEP_KEYS = { j: "next-topic", k: "previous-topic" };
const unsaved = new Map(); // what the browser refused to keep

function recalled(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`tacbench ${name}`);
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`tacbench ${name}`, value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

// They are read afresh each time, so that two tabs add to each other's.
const verdictsOn = (run) => new Map(run.digest ? JSON.parse(recalled(`review ${run.digest}`)) : []);
const reviewKey = (topic) => JSON.stringify([topic.id, topic.docset]);

// Giving the same verdict again takes it back.
function giveVerdict(topic, run, value) {
  const verdicts = verdictsOn(run);
  if (verdicts.get(reviewKey(topic)) === value) verdicts.delete(reviewKey(topic));
  else verdicts.set(reviewKey(topic), value);
  remember(`review ${run.digest}`, JSON.stringify([...verdicts]));
}

function verdictButtons(topic, run) {
  const buttons = VERDICTS.map(({ name, value, key }) => {
    const button = element("button", { type: "button", class: name.toLowerCase(), "aria-keyshortcuts": key }, name);
    button.addEventListener("click", () => {
      giveVerdict(topic, run, value);
      aimKeysAt(button.closest("article"));
      show();
      drawReviewCount();
    });
    return button;
  });
  const show = () => {
    const given = verdictsOn(run).get(reviewKey(topic));
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", String(VERDICTS[place].value === given)));
  };
  show();
  return element("div", { class: "verdicts", role: "group", "aria-label": `Your verdict on ${run.name}` }, buttons);
}

function aimKeysAt(card) {
  for (const each of byId("summaries").children) each.classList.toggle("aimed", each === card);
}

function reviewBar(cardCount) {
  const key = (name) => element("kbd", {}, name);
  const reviewer = element("input", { id: "reviewer", type: "text", size: 10, placeholder: "optional", value: recalled("reviewer") });
  reviewer.addEventListener("input", () => remember("reviewer", reviewer.value));
  const download = element("button", { id: "download", type: "button" }, "Download CSV");
  download.addEventListener("click", downloadVerdicts);
  const keys = [
    [key("S"), " sound"], [key("F"), " faulty"],
    cardCount > 1 && [key("1"), " ", key("2"), " which summary"],
    [key("J"), " ", key("K"), " next, previous"],
  ];
  return element(
    "div",
    { id: "review", class: "controls" },
    element("output", { id: "review-count" }),
    element("span", { class: "keys" }, joined(keys.filter(Boolean), " · ")),
    element("label", {}, element("span", {}, "Your name"), reviewer),
    download,
  );
}

function drawReviewCount() {
  const count = runs.reduce((sum, run) => sum + verdictsOn(run).size, 0);
  const warning = unsaved.size ? " This browser will not keep them, so download them before you leave." : "";
  fillWith(byId("review-count"), element("b", {}, "Review: "), `${counted(count, "mark")}.`, warning);
  byId("download").disabled = !count;
}

// A spreadsheet would run a cell that opens as a formula does, so it gets the same guard as in tacbench's own CSV.
function csvCell(value) {
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : String(value);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function downloadVerdicts() {
  const reviewer = recalled("reviewer")?.trim();
  const hasDocsetColumn = index.docsets.join() !== "A";
  const line = (topic, docset, run, annotator, sound) => {
    return [topic, ...(hasDocsetColumn ? [docset] : []), run, ...(reviewer ? [annotator] : []), sound].map(csvCell).join() + "\n";
  };
  const rows = runs.flatMap((run) => [...verdictsOn(run)].map(([key, value]) => line(...JSON.parse(key), run.name, reviewer, value)));
  // Excel reads UTF-8 only after a byte order mark.
  const file = new Blob(["\ufeff", line("topic", "docset", "run", "annotator", "sound"), ...rows], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "review.csv" }).click();
}

document.addEventListener("focusin", ({ target }) => {
  const card = target.closest?.("#summaries article");
  if (card) aimKeysAt(card);
});
document.addEventListener("keydown", (event) => {
  const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select");
  if (isForOthers || current.view !== "summaries" || !byId("summaries")) return;
  const key = event.key.toLowerCase();
  const card = /^[12]$/.test(key) && byId("summaries").children[key - 1];
  const verdict = !event.repeat && VERDICTS.find((each) => each.key === key);
  if (card) card.focus();
  else if (verdict) document.querySelector(`.aimed .${verdict.name.toLowerCase()}`)?.click();
  else if (Object.hasOwn(STEP_KEYS, key)) byId(STEP_KEYS[key])?.click();
  else return;
  event.preventDefault();
});
