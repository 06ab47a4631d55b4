// Everything is drawn from the address. A control or a link only changes that.

const DRAWERS = { ranking: drawRanking, run: drawRun, topics: drawTopics, summaries: drawSummaries };
const pageTitle = document.title;
const placesLeft = new Map(); // by address, for Back and Forward
let current, drawnAddress;

const viewShown = () => byId(`${current.view}-view`);

function draw() {
  drawnAddress = location.hash;
  current = readState();
  const view = viewShown();
  for (const each of document.querySelectorAll(".view")) each.hidden = each !== view;
  DRAWERS[current.view](current, view.querySelector("h2"), view.querySelector(".content"));
  drawControls(current);
  fillWith(byId("notices"), current.lacking.map(lackingNotice));
  for (const name of view.querySelectorAll(".chosen bdi, h2 bdi, .content bdi")) name.dir = directionOf(name.textContent);
  document.documentElement.style.colorScheme = current.theme === "auto" ? "" : current.theme;
  document.title = current.view === "ranking" ? pageTitle : `${view.querySelector("h2").textContent} · ${pageTitle}`;
  measure();
}

function measure() {
  measureFrames();
  placeDotNames();
}

function lackingNotice({ noun, name }) {
  const words = [`The link names the ${noun} `, element("q", {}, named(name)), ", which is not here, so that choice was dropped."];
  return element("p", { class: "caveat" }, words);
}

function drawControls(state) {
  const plain = (names) => names.map((name) => [name, name]);
  const others = runs.map((run) => run.name).filter((name) => name !== state.run.name);
  const choices = {
    docset: plain(index.docsets),
    metric: metrics.map((metric) => [metric.id, metric.name]),
    run: plain(runs.map((run) => run.name)),
    against: [[NOBODY, "no other run"], ...plain(others)],
    category: plain(categoriesOf(state.docset)),
    fault: [["", "with or without"], [ANY_FAULT, "of any kind"], ...plain(faultKinds.map((kind) => kind.name))],
    whose: [[EITHER, "either run"], ["run", state.run.name], ["against", state.against?.name ?? ""]],
    theme: plain(THEMES),
  };
  const chosen = { ...state.fields, against: state.against?.name ?? NOBODY };
  for (const [field, options] of Object.entries(choices)) {
    const short = shortNames(options.map(([, text]) => text));
    const labelOf = (value, text) => (value === chosen[field] ? (shortRunNames.get(text) ?? short.get(text)) : text);
    fillWith(byId(field), options.map(([value, text]) => element("option", { value }, labelOf(value, text))));
    byId(field).value = chosen[field];
    byId(field).parentElement.hidden = options.length < 2;
  }
  if (byId("find").value !== state.find) byId("find").value = state.find;
  byId("fault").parentElement.hidden = !index.countsFaults || !faultKinds.length;
  byId("whose").parentElement.hidden = !state.fault || !state.against;
  byId("metric").disabled = state.view === "run";
  byId("pair").hidden = state.view === "ranking";
  for (const tab of byId("views").children) {
    tab.href = addressOf(state, { view: tab.dataset.view, page: state.page });
    tab.setAttribute("aria-current", tab.dataset.view === state.view ? "page" : "false");
  }
  byId("skip-to-content").href = addressOf(state, { page: state.page });
  byId("skip-to-topics").href = addressOf(state, { view: "topics" });
}

const linksInView = () => [...viewShown().querySelectorAll(":is(.chosen, .content) a[href]")];

// Where the reader is: how far the page and each table are scrolled, and which link has the focus.
function placeNow() {
  const frames = framesInView().map((frame) => [frame.scrollLeft, frame.scrollTop]);
  return { top: scrollY, frames, link: linksInView().indexOf(document.activeElement) };
}

function returnTo({ top, frames }, focused) {
  framesInView().forEach((frame, place) => frame.scrollTo(...(frames[place] ?? [0, 0])));
  scrollTo(0, top);
  focused?.focus({ preventScroll: true });
}

function drawIfMoved() {
  if (location.hash === drawnAddress) return;
  placesLeft.set(drawnAddress, placeNow());
  draw();
  const place = placesLeft.get(drawnAddress);
  if (place) returnTo(place, linksInView()[place.link]);
}

// Goes to an address that rearranges what is in view, as a sort does, and so stays put.
function rearrange(address, move = "assign") {
  const place = placeNow();
  placesLeft.delete(address);
  location[move](address);
  drawIfMoved();
  returnTo(place);
}

// A link to other content starts at the top.
function follow(anchor) {
  const { stay, step } = anchor.dataset;
  anchor.focus({ preventScroll: true });
  rearrange(anchor.hash);
  if (stay) return linksInView().find((twin) => twin.dataset.stay === stay)?.focus({ preventScroll: true });
  const top = Math.min(scrollY, document.querySelector("main").offsetTop - byId("bar").offsetHeight);
  const nextStep = step !== undefined && current.view === "summaries" && byId(anchor.id);
  returnTo({ top, frames: [] }, nextStep?.href ? nextStep : viewShown().querySelector("h2"));
}

document.addEventListener("click", (event) => {
  const anchor = event.target.closest('a[href^="#"]');
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  follow(anchor);
});
document.addEventListener("change", ({ target }) => {
  if (target.matches("select")) rearrange(addressOf(current, { [target.name]: target.value }));
});
// Typing replaces the address, so that Back does not undo it letter by letter.
byId("find").addEventListener("input", ({ target }) => rearrange(addressOf(current, { find: target.value }), "replace"));
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("DOMContentLoaded", () => current.view === "summaries" && draw());
addEventListener("popstate", drawIfMoved);
addEventListener("hashchange", drawIfMoved);
addEventListener("resize", measure);
// Within the page, `placesLeft` restores the place. The browser does so after a reload.
addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
draw();
