// Plots one column of a stream against time, with a line for each value of another.

import { choice, field, h } from "./dom.js";
import { counted, isNumber } from "./format.js";

const COLOURS = ["#1c8fb3", "#e07b24", "#3d9e57", "#d1495b", "#9270d6", "#a8853a", "#d264b6", "#7d8b99"];
const ONE_LINE = "(nothing)";
const HEIGHT = 220;

/**
 * @param {Column[]} columns
 * @param {AbortSignal} signal
 * @returns {[HTMLElement, (events: RowEvent[]) => void]} the chart, and how to give it its rows
 */
export function chart(columns, signal) {
  const numbers = columns.filter(isNumber).map(({ name }) => name);
  const value = choice("plotted", numbers);
  const keys = columns.filter(({ type }) => ["STRING", "BOOLEAN", "INTEGER", "LONG"].includes(type));
  const split = choice("split", [ONE_LINE, ...keys.map(({ name }) => name)], keys.find((key) => !isNumber(key))?.name);
  const canvas = h("div", { id: "chart", role: "img" });
  const note = h("span", { class: "muted" });
  const controls = h("div", { class: "actions" }, field("Chart of", value), field("Split by", split), note);
  const card = h("div", { class: "card stack", hidden: true }, controls, canvas);
  /** @type {RowEvent[]} */
  let events = [];
  /** @type {import("uplot") | undefined} */
  let plot;
  let plotted = "";

  function draw() {
    const points = events.flatMap(({ time, row }) =>
      row && row[value.value] !== null && numbers.length > 0
        ? [{ x: Date.parse(time) / 1000, y: Number(row[value.value]), line: lineOf(row) }]
        : [],
    );
    card.hidden = numbers.length === 0 || events.length === 0;
    if (card.hidden) {
      return;
    }
    const all = [...new Set(points.map(({ line }) => line))].sort();
    const lines = all.slice(0, COLOURS.length);
    note.textContent = all.length > lines.length ? `The first ${lines.length} of ${all.length} values` : "";
    /** @type {import("uplot").AlignedData} */
    const data = [points.map(({ x }) => x), ...lines.map((name) => points.map(({ y, line }) => (line === name ? y : null)))];
    if (!plot || plotted !== JSON.stringify(lines)) {
      plot?.destroy();
      plotted = JSON.stringify(lines);
      plot = new uPlot(options(lines, canvas), data, canvas);
    } else {
      plot.setData(data);
    }
    const ys = points.map(({ y }) => y);
    const range = ys.length > 0 ? ` from ${Math.min(...ys)} to ${Math.max(...ys)}` : "";
    canvas.ariaLabel = `${value.value} over time: ${counted(points.length, "point")}${range}`;
  }

  /** @param {Record<string, Cell>} row */
  function lineOf(row) {
    return split.selectedIndex === 0 ? value.value : String(row[split.value] ?? "NULL").slice(0, 40);
  }

  function redraw() {
    plotted = "";
    draw();
  }

  controls.addEventListener("change", redraw);
  window.addEventListener("theme", redraw, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
  const sizes = new ResizeObserver(() => plot?.setSize({ width: canvas.clientWidth, height: HEIGHT }));
  sizes.observe(canvas);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    plot?.destroy();
  });
  return [
    card,
    (newest) => {
      events = newest;
      draw();
    },
  ];
}

/**
 * @param {string[]} lines
 * @param {HTMLElement} canvas whose colours follow the theme
 * @returns {import("uplot").Options}
 */
function options(lines, canvas) {
  const { color, borderColor } = getComputedStyle(canvas);
  const axis = { stroke: color, grid: { stroke: borderColor, width: 1 }, ticks: { show: false } };
  /** @param {number} seconds */
  const iso = (seconds) => new Date(Math.round(seconds * 1000)).toISOString();
  /** @type {(plot: import("uplot"), ticks: number[], axis: number, space: number, step: number) => string[]} */
  const times = (_plot, ticks, _axis, _space, step) =>
    ticks.map((tick) => (step >= 6 * 3600 ? iso(tick).slice(5, 16).replace("T", " ") : iso(tick).slice(11, step < 1 ? 23 : 19)));
  return {
    width: canvas.clientWidth,
    height: HEIGHT,
    // Room for half of a time at the right edge.
    padding: [12, 44, 0, 0],
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
    cursor: { drag: { x: false, y: false } },
    scales: { x: { range: (_plot, min, max) => (max - min < 1 ? [min - 1, max + 1] : [min, max]) } },
    axes: [{ ...axis, values: times, space: 100, size: 30 }, { ...axis, size: 64 }],
    series: [
      { label: "Time", value: (_plot, seconds) => (seconds === null ? "--" : iso(seconds).slice(11, 23)) },
      ...lines.map((label, index) => ({
        label,
        stroke: COLOURS[index],
        width: 2,
        spanGaps: true,
        points: { show: true, size: 6, fill: COLOURS[index] },
      })),
    ],
  };
}
