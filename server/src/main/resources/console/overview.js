// A project's figures, around its graph.

import { call, projectPath } from "./api.js";
import { badge, h, notice, table, update } from "./dom.js";
import { bytes, clock, count, Rates, total } from "./format.js";
import { drawGraph } from "./graph.js";

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<[HTMLElement, (status: Status) => void]>} the tab, and how to keep it current
 */
export async function overviewTab(name, signal) {
  /** @type {Graph} */
  const graph = await call("GET", projectPath(name, "graph"), { signal });
  const [picture, showInGraph] = drawGraph(name, graph, signal);
  const figures = h("dl", { class: "figures" });
  const urgent = h("div", { class: "stack" });
  const notes = h("div", { class: "stack" });
  const tables = h("div", { class: "stack" });
  const rates = new Rates();

  /** @param {Status} status */
  function show(status) {
    const shown = {
      "Rows in": rates.of("in", total(status.inputs.map((input) => input.read))),
      "Rows out": rates.of("out", total(status.outputs.map((output) => output.written))),
      Lag: count(total(status.inputs.map((input) => input.lag))),
      Rejected: count(total(Object.values(status.rejected))),
      State: bytes(status.diagnosis.stateBytes),
      "Clock (UTC)": clock(status.clock),
    };
    update(figures, ...Object.entries(shown).map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))));
    const warnings = status.warnings.map((warning) => notice("warning", warning));
    const reasons = status.diagnosis.waiting.map((reason) => notice("info", reason));
    // Once results flow the reasons come and go, and above the graph they would make it jump.
    const silent = status.state !== "running" || status.diagnosis.statements.every((each) => each.rowsOut === 0);
    update(urgent, ...warnings, ...(silent ? reasons : []));
    update(notes, ...(silent ? [] : reasons));
    update(tables, ...details(status.diagnosis));
    showInGraph(status);
  }

  const plan = h("details", {}, h("summary", {}, "The plan, as explain prints it"), h("pre", { tabindex: 0 }, graph.explanation));
  return [h("div", { class: "stack" }, figures, urgent, picture, notes, tables, plan), show];
}

/** @param {Status["diagnosis"]} diagnosis */
function details({ statements, adapters, nodes }) {
  return [
    section(
      "Statements",
      ["Into", "#Rows in", "#Rows out", "#Failed", "Next timer (UTC)"],
      statements.map((s) => [s.into, count(s.rowsIn), count(s.rowsOut), count(s.rejected), clock(s.nextTimer)]),
    ),
    section(
      "Adapters",
      ["Adapter", "Type", "Stream", "State", "#Rows", "#Lag", "Failure"],
      adapters.map((a) => [a.name, a.type, a.stream, badge(a.state), count(a.rows), count(a.lag), a.failure]),
    ),
    section(
      "Nodes",
      ["Node", "Address", "State", "#Tasks", "#Standby tasks", "#State size"],
      nodes.map((n) => [n.node, n.address, badge(n.state), count(n.tasks), count(n.standbyTasks), bytes(n.stateBytes)]),
    ),
  ];
}

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {import("./dom.js").Child[][]} rows
 */
function section(title, headings, rows) {
  return rows.length > 0 && h("section", {}, h("h2", {}, title), table(title, headings, rows));
}
