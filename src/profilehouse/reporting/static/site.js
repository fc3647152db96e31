// What every page's scripts share: comparing text, making elements, and keeping the reader's place.
"use strict";

const PLAIN = { ß: "ss", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th", "’": "'", "‘": "'" };
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase()
  .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter).trim().replace(/\s+/g, " ");

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

// "2024-03" is "Mar 2024", and "2024-03-09" is "9 Mar 2024".
function dateText(iso) {
  const [year, month, day] = iso.split("-").map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(" ");
}

// "Mar 2024" is "2024-03". Any other text gives null.
function isoMonth(text) {
  const [, month, year] = text.match(/^(\w{3}) (\d{4})$/) ?? [];
  return MONTHS.includes(month) ? `${year}-${String(MONTHS.indexOf(month) + 1).padStart(2, "0")}` : null;
}

// A cell's figure, or null if it has none. Mar 2024 counts as 202403.
function figureIn(cell) {
  const text = cell.dataset.figure ?? cell.textContent.trim();
  const figure = parseFloat((isoMonth(text)?.replace("-", "") ?? text).replace(/^</, "").replaceAll(",", ""));
  return Number.isNaN(figure) ? null : figure;
}

const NUMBERS = new Intl.NumberFormat("en");
const counted = (count, thing, plural = `${thing}s`) => `${NUMBERS.format(count)} ${count === 1 ? thing : plural}`;

// Strings among the children stay text.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

const link = (href, text, className = "") => Object.assign(element("a", className, text), { href });
const joined = (parts, between) => parts.filter(Boolean).flatMap((part) => [between, part]).slice(1);

const recall = (key) => history.state?.[key];
const remember = (values, address) => history.replaceState({ ...history.state, ...values }, "", address);

// The keyboard goes on from a row that has just appeared, even if it has no link.
function focusOn(row) {
  const target = row.querySelector("a") ?? Object.assign(row, { tabIndex: -1 });
  target.focus();
}

// Fills `list` a page at a time, with `button` for the next. It gives the function that sets the items.
function paged(list, button, rowOf, page) {
  let items = [];
  const showUpTo = (most) => {
    list.append(...items.slice(list.children.length, most).map(rowOf));
    button.hidden = list.children.length === items.length;
  };
  button.addEventListener("click", () => {
    const shown = list.children.length;
    showUpTo(shown + Math.max(page, 50));
    remember({ [list.id]: list.children.length });
    focusOn(list.children[shown]);
  });
  return (found) => {
    items = found;
    list.replaceChildren();
    showUpTo(recall(list.id) ?? page);
  };
}

// Not those in a closed table, which a chart's script may or may not have added yet.
const linksTo = (href) => [...document.links].filter((one) => one.href === href && !one.closest("details:not([open])"));

// After Back, and once the other scripts have put back the rows that were shown.
function returnToPlace({ persisted } = {}) {
  const [navigation] = performance.getEntriesByType("navigation");
  if (!(persisted || navigation?.type === "back_forward") || !recall("place")) return;
  const { top, href, nth } = recall("place");
  linksTo(href)[nth]?.focus({ preventScroll: true });
  scrollTo(0, top);
}

(() => {
  const folds = [...document.querySelectorAll("details")];
  folds.forEach((details, index) => { details.open = recall("open")?.[index] ?? details.open; });

  document.addEventListener("click", ({ target }) => {
    const clicked = target.closest("a");
    if (!clicked) return;
    const details = clicked.hash && document.getElementById(clicked.hash.slice(1));
    if (details instanceof HTMLDetailsElement) details.open = true;
    const { href } = clicked;
    const nth = linksTo(href).indexOf(clicked);
    remember({ place: { top: scrollY, href, nth }, open: folds.map((details) => details.open) });
  });
  document.addEventListener("DOMContentLoaded", returnToPlace);
  addEventListener("pageshow", (event) => event.persisted && returnToPlace(event));
})();
