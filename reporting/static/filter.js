// Hides the rows of a long list whose first cell lacks the typed text.
"use strict";

(() => {
  const input = document.getElementById("filter");
  const rows = [...document.querySelectorAll("main tbody tr")];
  const keys = rows.map((row) => row.cells[0].textContent.toLowerCase());

  input.addEventListener("input", () => {
    const text = input.value.trim().toLowerCase();
    rows.forEach((row, index) => { row.hidden = !keys[index].includes(text); });
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("count").textContent =
      text && `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  });
})();
