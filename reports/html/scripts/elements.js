// Making elements. Text always enters the page as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

// Children can be nested lists, and false or null for none.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (isSomething(value)) made.setAttribute(name, value);
  return fillWith(made, children);
}

function fillWith(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity).filter(isSomething)) parent.append(child);
  return parent;
}

const isSomething = (value) => value !== false && value !== null && value !== undefined;

// A name or a title, which keeps its own reading order among our words.
const named = (text) => element("bdi", {}, text);

const badge = (text) => element("span", { class: "badge" }, text);

const joined = (parts, separator) => parts.flatMap((part, place) => (place ? [separator, part] : [part]));

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

// By most of the words. A browser's own guess goes by the first letter, which may be a foreign name's.
function directionOf(text) {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const leftward = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  return leftward && 2 * leftward >= words.length ? "rtl" : "ltr";
}

// A table in a region that scrolls. `headers` are cells, and `rows` are lists of cells.
function tableOf(id, title, headers, rows) {
  const table = element(
    "table",
    { id },
    element("caption", {}, element("span", {}, title)),
    element("thead", {}, element("tr", {}, headers)),
    element("tbody", {}, rows.map((cells) => element("tr", {}, cells))),
  );
  return element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": table.caption.textContent }, table);
}

const header = (title, detail) => element("th", { scope: "col" }, title, detail ? [" ", element("br", {}), element("small", {}, detail)] : null);
const labelHeader = (title) => element("th", { scope: "col", class: "label" }, title);
const labelCell = (...children) => element("th", { scope: "row", class: "label" }, children);
const cell = (...children) => element("td", {}, children);
