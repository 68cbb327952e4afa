// Draws a plan from top to bottom: boxes in rows, and arrows on a picture behind them.

import { h, update } from "./dom.js";
import { bytes, clock, count, Rates } from "./format.js";
import { projectLink } from "./links.js";

/** @type {Record<string, string>} */
const KINDS = { input: "Input stream", stage: "Stage", output: "Output stream", window: "Public window" };

/**
 * @param {string} project
 * @param {Graph} graph
 * @param {AbortSignal} signal
 * @returns {[HTMLElement, (status: Status) => void]} the picture, and how to keep it current
 */
export function drawGraph(project, graph, signal) {
  const cards = new Map(graph.boxes.map((box) => [box.id, card(project, box)]));
  const lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  lines.ariaHidden = "true";
  const layers = layout(graph).map((boxes) => h("div", { class: "layer" }, ...boxes.map((box) => cards.get(box.id))));
  const sheet = h("div", { class: "sheet" }, lines, ...layers);

  const sizes = new ResizeObserver(() => {
    scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
    const origin = sheet.getBoundingClientRect();
    lines.replaceChildren(
      ...graph.arrows.map(({ from, to, exchange }) => {
        const [a, b] = [from, to].map((id) => cards.get(id)?.getBoundingClientRect() ?? origin);
        const [x1, y1] = [a.left + a.width / 2 - origin.left, a.bottom - origin.top];
        const [x2, y2] = [b.left + b.width / 2 - origin.left, b.top - origin.top];
        const path = document.createElementNS(lines.namespaceURI, "path");
        const curve = `M${x1} ${y1}C${x1} ${y1 + 24} ${x2} ${y2 - 32} ${x2} ${y2 - 8}V${y2}`;
        path.setAttribute("d", `${curve}M${x2} ${y2}l-4 -6M${x2} ${y2}l4 -6`);
        path.setAttribute("class", exchange ? "exchange" : "");
        return path;
      }),
    );
  });
  const scroller = h("div", { id: "graph", class: "graph", tabindex: 0, role: "region", "aria-label": "Graph" }, sheet);
  [scroller, ...cards.values()].forEach((element) => sizes.observe(element));
  signal.addEventListener("abort", () => sizes.disconnect());

  const rates = new Rates();
  /** @param {Status} status */
  function show(status) {
    for (const box of graph.boxes) {
      const list = cards.get(box.id)?.querySelector("dl");
      const pairs = Object.entries(figures(box, status, rates));
      if (list) {
        update(list, ...pairs.flatMap(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]));
      }
    }
  }
  const key = h("p", { class: "muted key" }, "A dashed arrow is an exchange: rows cross a topic to reach the task of their key.");
  return [h("div", { class: "card" }, scroller, graph.arrows.some((arrow) => arrow.exchange) && key), show];
}

/**
 * Puts each box one row below the lowest that leads to it, and near those, so that few arrows cross.
 * @param {Graph} graph
 */
function layout({ boxes, arrows }) {
  /** @param {Box} box */
  const sources = (box) => arrows.filter((arrow) => arrow.to === box.id).map((arrow) => arrow.from);
  /** @type {Map<string, number>} */
  const depths = new Map();
  /** @type {Box[][]} */
  const layers = [];
  for (const box of boxes) {
    const depth = Math.max(-1, ...sources(box).map((id) => depths.get(id) ?? 0)) + 1;
    depths.set(box.id, depth);
    (layers[depth] ??= []).push(box);
  }
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @param {Box} box */
  const pull = (box) => sources(box).reduce((sum, id, _, all) => sum + (places.get(id) ?? 0) / all.length, 0);
  for (const layer of layers.filter(Boolean)) {
    layer.sort((a, b) => pull(a) - pull(b));
    layer.forEach((box, index) => places.set(box.id, index - (layer.length - 1) / 2));
  }
  return layers.filter(Boolean);
}

/**
 * @param {string} project
 * @param {Box} box
 */
function card(project, box) {
  const tab = box.kind === "window" ? "query" : "rows";
  const title =
    box.kind === "stage"
      ? h("strong", { title: box.name }, box.computes.join(", ") || "Reads and orders")
      : h("a", { href: projectLink(project, tab, box.name) }, box.name);
  return h(
    "div",
    { class: `box ${box.kind}` },
    h("small", {}, KINDS[box.kind]),
    title,
    box.detail !== "" && h("span", { class: "muted" }, box.detail),
    h("dl"),
  );
}

/**
 * @param {Box} box
 * @param {Status} status
 * @param {Rates} rates
 * @returns {Record<string, string>}
 */
function figures(box, status, rates) {
  const input = box.kind === "input" && status.inputs.find((each) => each.stream === box.name);
  const output = box.kind === "output" && status.outputs.find((each) => each.stream === box.name);
  const stage = box.kind === "stage" && status.diagnosis.stages.find((each) => each.id === box.name);
  const feeding = box.kind === "window" && status.diagnosis.statements.find((each) => each.into === box.name);
  if (input) {
    return { Rate: rates.of(box.id, input.read), Read: count(input.read), Lag: count(input.lag) };
  } else if (output) {
    return { Rate: rates.of(box.id, output.written), Written: count(output.written) };
  } else if (stage) {
    return { Tasks: `${stage.tasks} of ${stage.plannedTasks}`, State: bytes(stage.stateBytes), Clock: clock(stage.clock) };
  }
  return feeding ? { Rate: rates.of(box.id, feeding.rowsOut), Inserted: count(feeding.rowsOut) } : {};
}
