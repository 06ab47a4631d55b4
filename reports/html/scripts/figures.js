// Writing figures exactly as the other formats do.

const MOST_DECIMALS = 100;

// Python rounds an exact half to the even digit, and toFixed rounds it up.
function rounded(size, digits) {
  const exact = size.toFixed(MOST_DECIMALS);
  const end = exact.indexOf(".") + 1 + digits;
  const roundsDown = /^[02468]50*$/.test(exact.slice(end - 1));
  return roundsDown ? exact.slice(0, end) : size.toFixed(digits);
}

function figure(value, { factor, digits }, plus = "") {
  if (Number.isNaN(value)) return "";
  const size = rounded(Math.abs(value * factor), Math.min(digits, MOST_DECIMALS - 1));
  return (value < 0 && Number(size) ? "-" : plus) + size;
}

const difference = (value, metric) => figure(value, metric, "+");

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A bar to the right for a gain and to the left for a loss. `share` is from -1 to 1.
const bar = (share) => element("i", { class: `bar ${share < 0 ? "loss" : "gain"}`, style: `--share: ${Math.abs(share)}` });

function verdictMark(mark) {
  const verdict = mark === "▲" ? "better" : "worse";
  return mark && element("span", { class: `mark ${verdict}`, role: "img", "aria-label": `significantly ${verdict}` }, mark);
}
