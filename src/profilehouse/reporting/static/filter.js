// Filters a long table by its first cells. Thousands of rows are slow to lay out, so it is paged.
"use strict";

(() => {
  const input = document.getElementById("filter");
  if (!input) return;
  const more = document.getElementById("more");
  const rows = [...document.querySelectorAll("#list tr")];
  const keys = rows.map((row) => row.cells[0].textContent.toLowerCase());
  const page = Number(more.dataset.rows);
  let most = page;

  function show() {
    const text = input.value.trim().toLowerCase();
    const found = rows.filter((_, index) => keys[index].includes(text));
    const shown = new Set(found.slice(0, most));
    rows.forEach((row) => row.toggleAttribute("hidden", !shown.has(row)));
    more.hidden = found.length <= most;
    document.getElementById("count").textContent = shown.size === rows.length ? ""
      : `${shown.size.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown`;
    return found;
  }

  input.addEventListener("input", () => { most = page; show(); });
  more.addEventListener("click", () => {
    most += page;
    show()[most - page].querySelector("a").focus();
  });
  show();
})();
