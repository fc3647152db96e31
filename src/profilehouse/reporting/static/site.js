// What every page's scripts share: comparing text, and keeping the reader's place for Back.
"use strict";

const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", "’": "'" };
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase()
  .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter).trim().replace(/\s+/g, " ");

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

// A cell's figure, or null if it has none. A month counts as months since the year 0.
function figureIn(cell) {
  const text = cell.textContent.trim();
  const [, month, year] = text.match(/^(\w{3}) (\d{4})$/) ?? [];
  if (MONTHS.includes(month)) return 12 * year + MONTHS.indexOf(month);
  const figure = parseFloat(text.replace(/^</, "").replaceAll(",", ""));
  return Number.isNaN(figure) ? null : figure;
}

const recall = (key) => history.state?.[key];
const remember = (values, address) => history.replaceState({ ...history.state, ...values }, "", address);

(() => {
  const folds = [...document.querySelectorAll("details")];
  folds.forEach((details, index) => { details.open = recall("open")?.[index] ?? details.open; });

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (!link) return;
    const details = link.hash && document.getElementById(link.hash.slice(1));
    if (details instanceof HTMLDetailsElement) details.open = true;
    remember({ top: scrollY, open: folds.map((details) => details.open) });
  });
  // By now the other scripts have put back the rows that were shown.
  document.addEventListener("DOMContentLoaded", () => {
    const [{ type }] = performance.getEntriesByType("navigation");
    if (type === "back_forward" && recall("top")) scrollTo(0, recall("top"));
  });
})();
