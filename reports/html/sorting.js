function makeSortable(table) {
  for (const header of table.tHead.rows[0].cells) {
    header.append(element("button", { type: "button", onclick: () => sortBy(table, header) }, ...header.childNodes));
  }
}

// Each group of rows is sorted on its own, so humans and cited figures stay apart. Blanks go last.
function sortBy(table, header) {
  const isLabel = header.classList.contains("label");
  const startsAscending = isLabel || header.cellIndex === 0;
  const was = header.getAttribute("aria-sort");
  const ascending = was ? was === "descending" : startsAscending;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");

  const key = (row) => (isLabel ? row.cells[header.cellIndex].textContent : row.cells[header.cellIndex].dataset.value);
  const compare = (a, b) => (isLabel ? a.localeCompare(b, "en", { numeric: true }) : a - b);
  for (const body of table.tBodies) {
    const rows = [...body.rows].filter((row) => !row.classList.contains("heading"));
    const filled = rows.filter((row) => key(row) !== undefined);
    filled.sort((a, b) => (ascending ? 1 : -1) * compare(key(a), key(b)));
    body.append(...filled, ...rows.filter((row) => key(row) === undefined));
  }
}
