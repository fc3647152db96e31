// Draws each figure from the table inside it, so that the two cannot disagree.
"use strict";

(() => {
  const CONFIG = { displayModeBar: false, responsive: true };
  const styles = getComputedStyle(document.documentElement);
  const colour = (name) => styles.getPropertyValue(`--${name}`).trim();
  // Plotly reads a few HTML tags in its text.
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const textOf = (cell) => escaped(cell.textContent);

  const markerOf = (name) => (name === "unknown"
    ? { color: colour("wash"), pattern: { shape: "/", size: 6, solidity: 0.25, bgcolor: colour("paper"), fgcolor: colour("hatch") } }
    : { color: colour(name) });

  const hoverOf = (headings, row) => [
    `<b>${textOf(row.cells[0])}</b>`,
    ...headings.slice(1).filter((heading) => row.cells[heading.cellIndex].textContent)
      .map((heading) => `${textOf(heading)}: ${textOf(row.cells[heading.cellIndex])}`),
  ].join("<br>");

  const layoutOf = (own) => ({
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: colour("muted") },
    hoverlabel: { bgcolor: colour("bar"), bordercolor: colour("bar"), align: "left", font: { color: "#fff" } },
    showlegend: false,
    dragmode: false,
    ...own,
  });

  // Long runs of months are labelled by their years.
  function ticksOf(labels, width) {
    const room = Math.max(width / (labels.at(-1).length > 4 ? 80 : 48), 2);
    let ticks = labels.map((label, place) => [place, label]);
    const years = ticks.filter(([, label]) => /^Jan | Q1$/.test(label));
    if (years.length > 2) ticks = years.map(([place, label]) => [place, label.match(/\d{4}/)[0]]);
    ticks = ticks.filter((_, index, all) => index % Math.ceil(all.length / room) === 0);
    return { tickvals: ticks.map(([place]) => place), ticktext: ticks.map(([, label]) => label) };
  }

  // Unless they are stacked, a later column is a part of the first: narrower, and in front of it.
  function bars(figure, headings, rows, width) {
    const stacked = "stacked" in figure.dataset;
    const x = rows.map((_, place) => place);
    const traces = headings.filter((heading) => heading.dataset.colour).map((heading, place) => ({
      type: "bar",
      x,
      y: rows.map((row) => figureIn(row.cells[heading.cellIndex])),
      name: textOf(heading),
      marker: { ...markerOf(heading.dataset.colour), line: { width: 0 } },
      width: stacked || !place ? 0.82 : 0.4,
      hoverinfo: "skip",
    }));
    // A bar of no height would look the same for "none" and "not known", so each gets a mark.
    const mark = (isMarked, height, name, barWidth) => ({
      type: "bar", yaxis: "y2", base: 0, width: barWidth, hoverinfo: "skip", x,
      y: x.map((place) => (isMarked(place) ? height : null)),
      marker: { ...markerOf(name), line: { width: 0 } },
    });
    const isUnknown = (place) => traces.every(({ y }) => y[place] === null)
      && rows[place].cells[1].textContent === "unknown";
    const isNone = (place) => traces.every(({ y }) => !y[place]) && traces.some(({ y }) => y[place] === 0);
    const hover = {
      type: "scatter", mode: "markers", yaxis: "y2", x, y: x.map(() => 0.6), marker: { opacity: 0 },
      hoverinfo: "text", hovertext: rows.map((row) => hoverOf(headings, row)),
    };
    const margin = Math.max(6 - rows.length, 0) / 2 + 0.5;
    const highest = Math.max(...x.map((place) => traces.reduce((sum, { y }) => sum + y[place], 0)));
    const unit = figure.dataset.unit ?? "";
    return [[...traces, mark(isUnknown, 1, "unknown", 1), mark(isNone, 0.01, "muted", 0.6), hover], layoutOf({
      barmode: stacked ? "stack" : "overlay",
      hovermode: "x",
      hoverdistance: -1,
      margin: { l: 8, r: 8, t: 8, b: 28 },
      xaxis: {
        ...ticksOf(rows.map((row) => textOf(row.cells[0])), width),
        range: [-margin, rows.length - 1 + margin],
        tickangle: 0, ticklabelstandoff: 5, fixedrange: true, showgrid: false, zeroline: false,
      },
      yaxis: {
        gridcolor: colour("line"), zerolinecolor: colour("line"), rangemode: "tozero", nticks: 6,
        dtick: highest < 5 ? 1 : undefined, tickformat: ",d", ticksuffix: `${unit} `,
        fixedrange: true, automargin: true,
      },
      yaxis2: { overlaying: "y", range: [0, 1], visible: false, fixedrange: true },
    })];
  }

  // The table's columns are the folder, its size, how many know it, who does, and who is next.
  function map(_, headings, rows) {
    const areas = rows.map((row) => row.cells[0].dataset.area);
    const knowing = rows.map((row) => figureIn(row.cells[2]));
    const idOf = (area) => escaped(`/${area}`);
    // A folder that holds others has room for one line only, so the name goes into its label.
    const labelOf = (area, place) => escaped(area.split("/").at(-1) || "Everything")
      + (knowing[place] === 1 ? `${isParent.has(area) ? " · " : "<br>"}<i>${textOf(rows[place].cells[3])}</i>` : "");
    const parentOf = (area) => area.split("/").slice(0, -1).join("/");
    const isParent = new Set(areas.map(parentOf));
    return [[{
      type: "treemap",
      ids: areas.map(idOf),
      parents: areas.map((area) => (area ? idOf(parentOf(area)) : "")),
      labels: areas.map(labelOf),
      values: rows.map((row) => figureIn(row.cells[1]) ?? 0),
      customdata: rows.map((_, place) => place),
      level: recall("level"),
      hovertext: rows.map((row) => hoverOf(headings, row)),
      hoverinfo: "text",
      textinfo: "label",
      branchvalues: "total",
      maxdepth: 4,
      textfont: { color: colour("ink"), size: 13 },
      pathbar: { visible: true, thickness: 24 },
      marker: {
        colors: knowing.map((count) => colour(count === null ? "line" : `known-${Math.min(count, 3)}`)),
        line: { color: colour("paper"), width: 1.5 },
        pad: { t: 22, l: 4, r: 4, b: 4 },
      },
    }], layoutOf({ margin: { l: 0, r: 0, t: 26, b: 0 }, uniformtext: { minsize: 9, mode: "hide" } })];
  }

  // A finger cannot hover, so what is tapped is also told in words, with its links.
  function tell(figure, headings, row) {
    const copyOf = (cell) => [...cell.cloneNode(true).childNodes];
    const facts = headings.slice(1).filter(({ cellIndex }) => row.cells[cellIndex].textContent.trim())
      .map((heading) => element("span", "", `${heading.textContent}: `, ...copyOf(row.cells[heading.cellIndex])));
    figure.querySelector(".picked").replaceChildren(element("b", "", ...copyOf(row.cells[0])), ...facts);
  }

  function linkMonths({ dataset: { commits } }, rows) {
    for (const [cell] of commits ? rows.map((row) => row.cells) : []) {
      cell.replaceChildren(link(`${commits}&month=${isoMonth(cell.textContent)}`, cell.textContent));
    }
  }

  function start(figure, index) {
    const plot = figure.querySelector(".plot");
    const headings = [...figure.querySelectorAll("thead th")];
    const rows = [...figure.querySelectorAll("tbody tr")];
    const isMap = figure.classList.contains("map");
    const draw = () => Plotly.react(plot, ...(isMap ? map : bars)(figure, headings, rows, plot.clientWidth), CONFIG);
    const pick = (place) => {
      remember({ [`picked${index}`]: rows[place].cells[0].textContent });
      tell(figure, headings, rows[place]);
    };
    linkMonths(figure, rows);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
    draw();
    if (isMap) {
      plot.on("plotly_treemapclick", ({ points: [point], nextLevel }) => {
        remember({ level: nextLevel ?? point.id });
        pick(point.customdata);
      });
    } else {
      plot.on("plotly_click", ({ points: [point] }) => pick(point.pointIndex));
    }
    const picked = rows.find((row) => row.cells[0].textContent === recall(`picked${index}`));
    if (picked) tell(figure, headings, picked);
  }

  // A chart in a closed card has no width to be drawn in.
  document.querySelectorAll("figure").forEach((figure, index) => {
    const closed = figure.closest("details:not([open])");
    if (closed) closed.addEventListener("toggle", () => start(figure, index), { once: true });
    else start(figure, index);
  });
})();
