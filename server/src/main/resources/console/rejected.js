// The error stream: what a project did not use, and why.

import { badge, empty, h, table, update } from "./dom.js";
import { cell, clock } from "./format.js";
import { tail } from "./tail.js";

const HEADINGS = ["Reason", "Detail", "Time (UTC)", "Source", "Position", "Record"];

/**
 * @param {string} project
 * @param {AbortSignal} signal
 */
export function rejectedTab(project, signal) {
  const list = h("div", { id: "rejected" });
  const [controls, problem] = tail(project, "ERRORS", signal, (events) =>
    update(
      list,
      events.length > 0
        ? table("Rejected records", HEADINGS, events.map(line).reverse())
        : empty("Nothing has been rejected", "Unreadable and late records, and failed expressions, would show here."),
    ),
  );
  const hint = h("p", { class: "muted" }, "To mend and resubmit records, use ", h("code", {}, `millrace errors ${project}`), ".");
  return h("div", { class: "stack" }, h("div", { class: "bar" }, hint, controls), problem, list);
}

/** @param {RowEvent} event */
function line({ time, row }) {
  const stamp = h("span", { class: "muted stamp" }, clock(time));
  const record = h("code", {}, cell(text(row?.payload ?? null)));
  return [badge(String(row?.reason)), cell(row?.detail), stamp, cell(row?.source), cell(row?.position), record];
}

/**
 * A record as text if it is UTF-8, and otherwise as it came, in base64.
 * @param {Cell} payload
 */
function text(payload) {
  if (typeof payload !== "string") {
    return null;
  }
  try {
    const start = Uint8Array.from(atob(payload.slice(0, 12_000)), (character) => character.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(start, { stream: payload.length > 12_000 });
  } catch {
    return `base64: ${payload}`;
  }
}
