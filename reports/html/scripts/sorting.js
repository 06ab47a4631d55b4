// Sorting tables. An order is a column's key and a direction, such as "score.up".

function readOrder(order) {
  const [, key, direction] = order.match(/^(.*)\.(up|down)$/s) ?? [];
  return { key, sign: direction === "down" ? -1 : 1 };
}

// Makes a header sort its table. The first choice of it goes in the direction of `firstSign`.
function sortable(heading, state, field, order, key, firstSign) {
  const isChosen = order.key === key;
  const sign = isChosen ? -order.sign : firstSign;
  const anchor = heading.querySelector("a") ?? heading.appendChild(element("a", {}, [...heading.childNodes]));
  anchor.href = addressOf(state, { [field]: `${key}.${sign > 0 ? "up" : "down"}` });
  anchor.dataset.stay = `${field}.${key}`;
  heading.setAttribute("aria-sort", isChosen ? (order.sign > 0 ? "ascending" : "descending") : "none");
  return heading;
}

const collator = new Intl.Collator("en", { numeric: true });

// Keys are all texts or all numbers. Blanks go last in either direction, and ties keep their order.
function sorted(items, keyOf, sign) {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  const filled = keyed.filter(({ key }) => !Number.isNaN(key));
  filled.sort((a, b) => sign * (typeof a.key === "string" ? collator.compare(a.key, b.key) : a.key - b.key));
  return [...filled, ...keyed.filter(({ key }) => Number.isNaN(key))].map(({ item }) => item);
}

const writtenRows = new WeakMap();

// Sorts a table that came with the page. Each group of rows is sorted alone, so humans and cited figures stay apart.
function sortWritten(table, state, field) {
  const order = readOrder(state[field]);
  const headings = [...table.tHead.querySelectorAll("th")];
  const keyOf = (heading) => heading.querySelector("bdi").textContent;
  const isLabel = (heading) => heading.classList.contains("label");
  for (const heading of headings) {
    const startsLow = isLabel(heading) || heading.cellIndex === 0 || heading.textContent.includes("lower is better");
    sortable(heading, state, field, order, keyOf(heading), startsLow ? 1 : -1);
  }
  const chosen = headings.find((heading) => keyOf(heading) === order.key);
  const valueOf = (row) => {
    const { textContent, dataset } = row.cells[chosen.cellIndex];
    return isLabel(chosen) ? textContent : Number(dataset.value);
  };
  for (const body of table.tBodies) {
    if (!writtenRows.has(body)) writtenRows.set(body, [...body.querySelectorAll("tr:not(.heading)")]);
    const rows = writtenRows.get(body);
    for (const row of chosen ? sorted(rows, valueOf, order.sign) : rows) body.append(row);
  }
}
