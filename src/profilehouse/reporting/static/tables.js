// Sorts every table by any column. A long one is also filtered, and shown a page at a time.
// A wide one gets a label in each cell, so that a phone can stack its columns.
"use strict";

(() => {
  const byText = new Intl.Collator("en", { numeric: true, sensitivity: "base" }).compare;

  // Unknown comes last in either direction.
  function sorted(rows, heading, direction) {
    const cells = rows.map((row) => row.cells[heading.cellIndex]);
    const figures = cells.map(figureIn);
    const isText = isTextColumn(heading, rows);
    const keys = isText ? cells.map((cell) => cell.textContent.trim() || null) : figures;
    const compare = isText ? byText : (one, other) => one - other;
    const order = (one, other) => (one === null || other === null
      ? (one === null) - (other === null) : direction * compare(one, other));
    return rows.map((_, index) => index).sort((one, other) => order(keys[one], keys[other]))
      .map((index) => rows[index]);
  }

  function isTextColumn(heading, rows) {
    if (heading.cellIndex === 0) return heading.textContent !== "Month";
    return heading.classList.contains("text")
      || rows.every((row) => figureIn(row.cells[heading.cellIndex]) === null);
  }

  function work(table, index) {
    const listing = table.closest(".listing");
    const [input, status, more] = ["input", ".paging span", ".paging button"]
      .map((selector) => listing?.querySelector(selector));
    const headings = [...table.tHead.rows[0].cells];
    const first = [...table.tBodies[0].rows];
    const page = Number(listing?.dataset.page ?? first.length);
    const state = { text: "", most: page, column: null, direction: 1, ...recall(`table${index}`) };
    const isWide = table.classList.toggle("wide", Boolean(listing) && (headings.length > 3 || "stacked" in listing.dataset));
    const label = (row) => [...row.cells].forEach((cell, at) => { cell.dataset.label = headings[at].textContent; });
    let rows = first;
    let keys;

    function sort() {
      rows = sorted(first, headings[state.column], state.direction);
      table.tBodies[0].replaceChildren(...rows);
      headings.forEach((heading) => heading.removeAttribute("aria-sort"));
      headings[state.column].ariaSort = state.direction > 0 ? "ascending" : "descending";
    }

    function show() {
      const text = fold(state.text);
      const nameOf = (row) => [...row.querySelectorAll("th, .text")].map((cell) => cell.textContent);
      if (text) keys ??= new Map(first.map((row) => [row, fold(nameOf(row).join(" "))]));
      const found = text ? rows.filter((row) => keys.get(row).includes(text)) : rows;
      const shown = new Set(found.slice(0, state.most));
      rows.forEach((row) => row.toggleAttribute("hidden", !shown.has(row)));
      if (isWide) shown.forEach(label);
      if (!more) return found;
      more.hidden = found.length <= state.most;
      status.textContent = shown.size === rows.length ? ""
        : `${shown.size.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown`;
      return found;
    }

    function change(values) {
      Object.assign(state, values);
      // A chart is drawn from its table's first order, so that one is never put back sorted.
      if (listing) remember({ [`table${index}`]: state });
      if ("column" in values) sort();
      return show();
    }

    for (const heading of first.length > 1 ? headings : []) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => change({
        column: heading.cellIndex,
        direction: state.column === heading.cellIndex ? -state.direction
          : isTextColumn(heading, first) ? 1 : -1,
      }));
    }
    input?.addEventListener("input", () => change({ text: input.value, most: page }));
    more?.addEventListener("click", () => {
      const next = state.most;
      focusOn(change({ most: next + 100 })[next]);
    });
    if (input) input.value = state.text;
    if (state.column !== null) sort();
    if (listing) show();
  }

  document.querySelectorAll("table").forEach(work);
})();
