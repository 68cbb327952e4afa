// The live tail of an output stream, beside the form that sends rows.

import { chart } from "./chart.js";
import { choice, empty, field, h, table, update } from "./dom.js";
import { cell, heading } from "./format.js";
import { projectLink } from "./links.js";
import { sendForm } from "./send.js";
import { tail } from "./tail.js";

/**
 * @param {Status} project
 * @param {string | undefined} chosen an input or output stream
 * @param {AbortSignal} signal
 */
export function rowsTab(project, chosen, signal) {
  const names = project.outputs.map((output) => output.stream);
  const streams = choice("output", names, chosen);
  const view = h("section", { class: "stack" }, empty("No output stream", "This project has none that you may read."));
  let following = new AbortController();

  function open() {
    following.abort();
    following = new AbortController();
    const until = AbortSignal.any([signal, following.signal]);
    const { stream, columns } = project.outputs[streams.selectedIndex];
    const rows = h("div", { id: "rows", class: "tall" });
    const [picture, plot] = chart(columns, until);
    const [controls, problem] = tail(project.name, stream, until, (events) => {
      plot(events);
      update(
        rows,
        events.length > 0
          ? table(stream, ["Time (UTC)", ...columns.map(heading)], events.map((event) => line(event, columns)).reverse())
          : empty("No rows yet", "They show here as they are committed. The overview says what results wait for."),
      );
    });
    const focused = document.activeElement === streams;
    view.replaceChildren(h("div", { class: "bar" }, field("Output stream", streams), controls), problem, picture, rows);
    if (focused) {
      streams.focus();
    }
  }

  if (names.length > 0) {
    open();
    streams.addEventListener("change", () => {
      history.replaceState(null, "", projectLink(project.name, "rows", streams.value));
      open();
    });
  }
  return project.inputs.length > 0 ? h("div", { class: "split" }, view, sendForm(project, chosen)) : view;
}

/**
 * @param {RowEvent} event
 * @param {Column[]} columns
 */
function line({ time, row, tombstone, unreadable }, columns) {
  const stamp = h("span", { class: "muted stamp" }, time.replace("T", " ").replace("Z", ""));
  if (row === null) {
    return [stamp, cell(tombstone === undefined ? `Not a row: ${unreadable}` : `Tombstone of ${tombstone}`)];
  }
  return [stamp, ...columns.map(({ name }) => cell(row[name]))];
}
