// Everything is drawn from the address. A control or a link only changes that.

const DRAWERS = { ranking: drawRanking, run: drawRun, topics: drawTopics, summaries: drawSummaries };
const NAME_END = 16; // characters
const pageTitle = document.title;
let current, drawnAddress;

function draw() {
  drawnAddress = location.hash;
  current = readState();
  const view = byId(`${current.view}-view`);
  for (const each of document.querySelectorAll(".view")) each.hidden = each !== view;
  DRAWERS[current.view](current, view.querySelector("h2"), view.querySelector(".content"));
  drawControls(current);
  for (const name of view.querySelectorAll(".chosen bdi, h2 bdi, .content bdi")) name.dir = directionOf(name.textContent);
  document.documentElement.style.colorScheme = current.theme === "auto" ? "" : current.theme;
  document.title = current.view === "ranking" ? pageTitle : `${view.querySelector("h2").textContent} · ${pageTitle}`;
  measure();
}

// Tells the styles what they cannot know: how tall the sticky parts are, and which tables need a frame that scrolls.
function measure() {
  const bar = byId("bar");
  const covered = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
  document.documentElement.style.setProperty("--bar-height", `${covered}px`);
  for (const frame of byId(`${current.view}-view`).querySelectorAll(".chosen, .content .scroll")) {
    const table = frame.querySelector("table");
    frame.classList.add("fits");
    frame.tabIndex = frame.classList.toggle("fits", table.offsetWidth <= frame.clientWidth + 1) ? -1 : 0;
    frame.style.setProperty("--head-height", `${table.tHead.offsetHeight}px`);
  }
}

function drawControls(state) {
  const plain = (names) => names.map((name) => [name, name]);
  const names = runs.map((run) => run.name);
  const choices = {
    docset: plain(index.docsets),
    metric: metrics.map((metric) => [metric.id, metric.name]),
    run: plain(names),
    against: [[NOBODY, "no other run"], ...plain(names.filter((name) => name !== state.run.name))],
    category: plain(categoriesOf(state.docset)),
    theme: plain(THEMES),
  };
  for (const [field, options] of Object.entries(choices)) {
    const option = ([value, text]) => element("option", { value }, value === state.fields[field] ? shortened(text) : text);
    fillWith(byId(field), options.map(option));
    byId(field).value = state.fields[field];
    byId(field).parentElement.hidden = options.length < 2;
  }
  if (byId("find").value !== state.find) byId("find").value = state.find;
  byId("flagged").checked = Boolean(state.flagged);
  byId("flagged").parentElement.hidden = !hasFlags;
  byId("metric").disabled = state.view === "run";
  byId("pair").hidden = state.view === "ranking";
  for (const tab of byId("views").children) {
    tab.href = addressOf(state, { view: tab.dataset.view, page: state.page });
    tab.setAttribute("aria-current", tab.dataset.view === state.view ? "page" : "false");
  }
  byId("skip-to-content").href = addressOf(state, { page: state.page });
  byId("skip-to-topics").href = addressOf(state, { view: "topics" });
}

// A closed list would cut off a long name's end, where names often differ. The view has the whole of it.
function shortened(name) {
  const characters = [...name];
  return characters.length <= 2 * NAME_END ? name : [...characters.slice(0, NAME_END), "…", ...characters.slice(-NAME_END)].join("");
}

function drawIfMoved() {
  if (location.hash !== drawnAddress) draw();
}

function go(address) {
  location.hash = address;
  drawIfMoved();
}

// A link to other content starts at the top. One that rearranges what is in view, as a sort does, stays put.
function follow(anchor) {
  const { stay, step } = anchor.dataset;
  go(anchor.hash);
  const view = byId(`${current.view}-view`);
  if (stay) {
    const twins = view.querySelectorAll(".chosen [data-stay], .content [data-stay]");
    return [...twins].find((twin) => twin.dataset.stay === stay)?.focus({ preventScroll: true });
  }
  const top = document.querySelector("main").offsetTop - byId("bar").offsetHeight;
  scrollTo(0, Math.min(scrollY, top));
  const nextStep = step !== undefined && current.view === "summaries" && byId(anchor.id);
  (nextStep?.href ? nextStep : view.querySelector("h2")).focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href]");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  follow(anchor);
});
document.addEventListener("change", ({ target }) => {
  const value = target.type === "checkbox" ? (target.checked ? "yes" : "") : target.value;
  if (target.id !== "find") go(addressOf(current, { [target.name]: value }));
});
// Typing replaces the address, so that Back does not undo it letter by letter.
byId("find").addEventListener("input", ({ target }) => {
  location.replace(addressOf(current, { find: target.value }));
  drawIfMoved();
});
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("DOMContentLoaded", () => current.view === "summaries" && draw());
addEventListener("popstate", drawIfMoved);
addEventListener("hashchange", drawIfMoved);
addEventListener("resize", measure);
draw();
