// A topic's documents beside its summaries: the evidence of the chosen claim, what was left out, and a search.

const LONG_WORD = /[\p{L}\p{M}]{4,}|\p{N}[\p{N}.,]*\p{N}/gu;
const MOST_OF_A_RARE_WORD = 8;
const MOST_MATCHES = 2000;
const isNarrow = matchMedia("(max-width: 60rem)");

// One of the blocks that documents.py packed.
async function unpackedDocuments(block) {
  const packed = new Blob([bytesOf(byId(`documents-${block}`).textContent)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function documentsOf(texts) {
  const numbers = [...new Set(texts.documents.map(([block]) => block))];
  const blocks = new Map(await Promise.all(numbers.map(async (block) => [block, await unpackedDocuments(block)])));
  return texts.documents.map(([block, place, docset]) => {
    const [headline, byline, text] = blocks.get(block)[place];
    return { headline, byline, text, docset, span: spansIn(text) };
  });
}

function matchesOf(phrase, documents) {
  const words = phrase.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(words.join("\\s+"), "giu");
  return documents.flatMap(({ text }, number) => {
    const spanOf = ({ index: start, 0: found }) => ({ number, start, end: start + found.length, mark: "found" });
    return [...text.matchAll(pattern)].map(spanOf);
  });
}

// Finds a phrase. Failing that, it finds the phrase's rarer words, and says which are nowhere.
function searchIn(documents, phrase) {
  const whole = phrase ? matchesOf(phrase, documents) : [];
  const words = whole.length || !/\s/.test(phrase) ? [] : [...new Set(phrase.match(LONG_WORD))];
  const ofWords = words.map((word) => matchesOf(word, documents));
  const rarer = ofWords.filter((found) => found.length <= MOST_OF_A_RARE_WORD).flat();
  return {
    isWhole: whole.length > 0,
    matches: [...whole, ...rarer.sort((a, b) => a.number - b.number || a.start - b.start)],
    absent: words.filter((_, place) => !ofWords[place].length),
  };
}

class SourcePane {
  #documents = [];
  #summary; // whose omissions are marked
  #evidence = null; // places in the documents, once something is chosen
  #match = 0;
  #search = element("input", { id: "source-search", type: "search", placeholder: "Search", "aria-label": "Search the sources" });
  #count = element("output", { id: "source-matches" });
  #status = element("p", { id: "source-status", class: "legend", role: "status" });
  #body = element("div", { id: "source-text", tabindex: 0, role: "region", "aria-label": "Sources" });

  constructor(topic, texts, summary) {
    this.topic = topic;
    this.#summary = summary;
    const title = element("summary", {}, texts.documents.length > 1 ? `${texts.documents.length} sources` : "Source");
    const next = element("button", { type: "button", "aria-label": "next match" }, "↓");
    const tools = element("form", { class: "controls", role: "search" }, this.#search, next, this.#count);
    this.element = element("details", { id: "sources", open: !isNarrow.matches && "" }, title, tools, this.#status, this.#body);
    this.#search.addEventListener("input", () => this.#showMatch(0));
    tools.addEventListener("submit", () => this.#showMatch(this.#match + 1));
    next.addEventListener("click", () => this.#showMatch(this.#match + 1));
    documentsOf(texts).then((documents) => {
      this.#documents = documents;
      this.#draw();
    });
  }

  // Makes an element show the evidence of these claims and findings when it is chosen.
  offer(chooser, summary, grounds) {
    Object.assign(chooser, { tabIndex: 0 }).setAttribute("role", "button");
    const choose = () => {
      document.querySelector(".picked")?.classList.remove("picked");
      chooser.classList.add("picked");
      this.#choose(summary, grounds);
      // On a phone, the pane opens over the foot of the screen.
      chooser.scrollIntoView({ block: "nearest" });
    };
    chooser.addEventListener("click", () => getSelection().isCollapsed && choose());
    chooser.addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      choose();
    });
  }

  #choose(summary, grounds) {
    const doubted = grounds.find((each) => each.mark === "unsupported");
    this.#search.value = doubted ? summary.text.slice(doubted.start, doubted.end).replaceAll("\n", " ") : "";
    this.#summary = summary;
    this.#evidence = grounds.flatMap((each) => each.places);
    this.#match = -1;
    this.element.open = true;
    this.#draw();
    this.#reveal(this.#body.querySelector(".evidence.first") ?? this.#body.querySelector(".found"));
  }

  #showMatch(place) {
    this.#match = place;
    this.#draw();
    this.#reveal(this.#body.querySelector(".current"));
  }

  #reveal(mark) {
    if (!mark) return;
    const offset = mark.getBoundingClientRect().top - this.#body.getBoundingClientRect().top;
    this.#body.scrollTop += offset - this.#body.clientHeight / 4;
    // The end of a text cannot be scrolled up so far, and the pane's foot may be below the screen.
    if (!isNarrow.matches) mark.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const placed = (places, mark) => places.flatMap(([number, start, end]) => {
      return this.#documents[number] ? [{ number, ...this.#documents[number].span(start, end), mark }] : [];
    });
    const { isWhole, matches, absent } = searchIn(this.#documents, this.#search.value.trim());
    const match = this.#match % matches.length;
    const omitted = placed(this.#summary?.omissions.flatMap((each) => each.places) ?? [], "omitted");
    const evidence = placed(this.#evidence ?? [], "evidence");
    const singled = [evidence[0] && { ...evidence[0], mark: "first" }, matches[match] && { ...matches[match], mark: "found current" }];
    const spans = [...omitted, ...evidence, ...matches.slice(0, MOST_MATCHES), ...singled.filter(Boolean)];
    fillWith(this.#body, this.#documents.map((source, number) => this.#article(source, spans.filter((span) => span.number === number))));
    const count = `${matches[match] ? `${match + 1} of ` : ""}${matches.length.toLocaleString("en")} ${isWhole ? "found" : "in part"}`;
    fillWith(this.#count, this.#search.value.trim() && (matches.length ? count : "no exact match"));
    fillWith(
      this.#status,
      !this.#evidence && this.#summary?.claims.length > 0 && element("span", {}, "Choose a claim to see its evidence."),
      this.#evidence && (evidence.length ? markKey("evidence", "nearest to what you chose") : element("span", {}, "No passage is like it.")),
      absent.length > 0 && element("span", { id: "absent-words" }, "Nowhere here: ", element("b", {}, named(absent.join(", ")))),
      omitted.length > 0 && markKey("omitted", ["left out by ", named(shortRunNames.get(this.#summary.run.name))]),
    );
  }

  #article({ headline, byline, text, docset }, spans) {
    const facts = [docset !== this.topic.docset && `Earlier, in docset ${docset}`, byline].filter(Boolean).join(" · ");
    return element("section", {}, headline && element("h4", {}, named(headline)), facts && element("small", {}, facts), marked(text, spans));
  }
}

const markKey = (mark, words) => element("span", { class: `key ${mark}` }, words);
