// Draws each figure's chart from the table inside it, so that the two cannot disagree.
"use strict";

(() => {
  const styles = getComputedStyle(document.documentElement);
  const colour = (name) => styles.getPropertyValue(`--${name}`).trim();

  function numberIn(cell) {
    const number = parseFloat(cell.textContent.replaceAll(",", ""));
    return Number.isNaN(number) ? null : number;
  }

  function hatching(context) {
    const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
    const pen = tile.getContext("2d");
    pen.fillStyle = colour("wash");
    pen.fillRect(0, 0, 8, 8);
    pen.strokeStyle = colour("hatch");
    for (const shift of [-8, 0, 8]) {
      pen.moveTo(shift, 8);
      pen.lineTo(shift + 8, 0);
    }
    pen.stroke();
    return context.createPattern(tile, "repeat");
  }

  // A bar of no height would look the same for "none" and "not known", so each gets a mark.
  const gaps = {
    id: "gaps",
    beforeDatasetsDraw({ ctx, chartArea: area, scales, data }) {
      const width = area.width / data.labels.length;
      ctx.save();
      data.labels.forEach((_, index) => {
        const values = data.datasets.map((dataset) => dataset.data[index]);
        const left = scales.x.getPixelForValue(index) - width / 2;
        if (values.every((value) => value === null)) {
          ctx.fillStyle = hatching(ctx);
          ctx.fillRect(left, area.top, width, area.height);
        } else if (values.every((value) => !value)) {
          ctx.fillStyle = colour("muted");
          ctx.fillRect(left + width / 2 - Math.min(width / 3, 12), area.bottom - 2,
            Math.min(width / 1.5, 24), 2);
        }
      });
      ctx.restore();
    },
  };

  // Unless they are stacked, a later column is a part of the first: narrower, and in front of it.
  function datasetOf(heading, rows, context, stacked) {
    const name = heading.dataset.colour;
    const isPart = !stacked && heading.cellIndex > 1;
    return {
      label: heading.textContent,
      data: rows.map((row) => numberIn(row.cells[heading.cellIndex])),
      backgroundColor: name === "unknown" ? hatching(context) : colour(name),
      order: isPart ? -1 : 0,
      borderRadius: 2,
      maxBarThickness: isPart ? 22 : 44,
      categoryPercentage: isPart ? 0.43 : 0.86,
    };
  }

  function tooltipOf(headings, rows) {
    const linesOf = ([item]) => headings.slice(1).map((heading) =>
      `${heading.textContent}: ${rows[item.dataIndex].cells[heading.cellIndex].textContent}`);
    return {
      backgroundColor: colour("ink"),
      padding: 10,
      displayColors: false,
      filter: (_, index) => index === 0,
      callbacks: { label: (item) => linesOf([item]) },
    };
  }

  function draw(figure) {
    const canvas = figure.querySelector("canvas");
    const table = figure.querySelector("table");
    const headings = [...table.tHead.rows[0].cells];
    const rows = [...table.tBodies[0].rows];
    const stacked = "stacked" in figure.dataset;
    const unit = figure.dataset.unit || "";
    const context = canvas.getContext("2d");
    const datasets = headings
      .filter((heading) => heading.dataset.colour)
      .map((heading) => datasetOf(heading, rows, context, stacked));
    new Chart(context, {
      type: "bar",
      data: { labels: rows.map((row) => row.cells[0].textContent), datasets },
      plugins: [gaps],
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: { legend: { display: false }, tooltip: tooltipOf(headings, rows) },
        scales: {
          x: {
            stacked: true,
            grid: { display: false },
            ticks: { maxRotation: 0, autoSkipPadding: 14 },
          },
          y: {
            stacked,
            beginAtZero: true,
            max: unit === "%" ? 100 : undefined,
            border: { display: false },
            grid: { color: colour("line") },
            ticks: {
              precision: 0,
              maxTicksLimit: 6,
              callback: (value) => value.toLocaleString("en") + unit,
            },
          },
        },
      },
    });
  }

  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.color = colour("muted");
  document.querySelectorAll("figure.chart").forEach(draw);
})();
