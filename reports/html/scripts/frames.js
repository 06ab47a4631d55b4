// Tables that are wider than the screen or the paper.

const PRINTED_COLUMNS = 7; // of figures, across a portrait page
const SLACK = 1; // pixel

const framesInView = () => [...document.querySelectorAll(".view:not([hidden]) :is(.chosen, .content) .scroll")];

// Tells the styles what they cannot know: how tall the sticky parts are, and which tables need a frame that scrolls.
function measureFrames() {
  const bar = byId("bar");
  const covered = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
  document.documentElement.style.setProperty("--bar-height", `${covered}px`);
  for (const frame of framesInView()) {
    const table = frame.querySelector("table");
    frame.classList.add("fits");
    frame.tabIndex = frame.classList.toggle("fits", table.offsetWidth <= frame.clientWidth + SLACK) ? -1 : 0;
    frame.style.setProperty("--head-height", `${table.tHead.offsetHeight}px`);
    hideCutFigures(frame);
  }
}

// A part of a figure reads as another figure, so a column that an edge cuts is blank until it is scrolled into view.
function hideCutFigures(frame) {
  const table = frame.querySelector("table");
  const headings = [...table.tHead.rows[0].cells];
  const label = headings.findLast((heading) => heading.matches(".label"));
  const left = label.getBoundingClientRect().right;
  const right = frame.getBoundingClientRect().left + frame.clientLeft + frame.clientWidth;
  for (const heading of headings.slice(label.cellIndex + 1)) {
    const box = heading.getBoundingClientRect();
    const isOver = box.left < left - SLACK || box.right > right + SLACK;
    const isCut = isOver && box.width < right - left && !heading.matches(".plot");
    if (isCut === heading.classList.contains("cut")) continue;
    for (const row of table.rows) row.cells[heading.cellIndex]?.classList.toggle("cut", isCut);
  }
  frame.classList.toggle("has-more", frame.scrollLeft + frame.clientWidth < frame.scrollWidth - SLACK);
}

// Paper cannot scroll, so a wide table is printed as several, each with the rows' names.
function splitForPrint() {
  for (const frame of framesInView()) {
    const table = frame.querySelector("table");
    const headings = [...table.tHead.rows[0].cells];
    const first = headings.findLastIndex((heading) => heading.matches(".label")) + 1;
    const parts = Math.ceil((headings.length - first) / PRINTED_COLUMNS);
    const size = Math.ceil((headings.length - first) / parts);
    if (parts < 2 || frame.querySelector(".part")) continue;
    for (let from = first; from < headings.length; from += size) {
      const part = frame.appendChild(table.cloneNode(true));
      part.className = "part";
      part.removeAttribute("id");
      if (from > first) part.caption.firstChild.append(" (continued)");
      for (const row of part.rows) {
        const others = [...row.cells].filter((_, place) => place >= first && (place < from || place >= from + size));
        for (const other of others) other.remove();
      }
    }
  }
}

document.addEventListener("scroll", ({ target }) => target.matches?.(".scroll") && hideCutFigures(target), true);
addEventListener("beforeprint", splitForPrint);
addEventListener("afterprint", () => document.querySelectorAll(".part").forEach((part) => part.remove()));
