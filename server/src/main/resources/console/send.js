// Sends rows, or a heartbeat, to an input stream.

import { call, projectPath } from "./api.js";
import { busy, choice, field, fill, h, notice } from "./dom.js";
import { counted } from "./format.js";

/** @type {Record<string, number>} The units of TIMESTAMP FORMAT. */
const PER_MILLI = { seconds: 0.001, millis: 1, micros: 1000, nanos: 1_000_000 };

/**
 * @param {Status} project
 * @param {string | undefined} chosen
 */
export function sendForm(project, chosen) {
  const streams = choice("input", project.inputs.map((input) => input.stream), chosen);
  const fields = h("div", { class: "stack tight" });
  const lines = h("textarea", { id: "lines", rows: 5, spellcheck: "false", required: true, placeholder: "One object a line" });
  const time = h("input", { id: "time", value: "now", required: true });
  const outcome = h("div", { id: "sent", role: "status" });
  const input = () => project.inputs[streams.selectedIndex];
  const path = () => projectPath(project.name, "streams", streams.value);

  function showFields() {
    const controls = input().columns.map(({ name, type }) => {
      const format = formatOf(name);
      const value = type === "TIMESTAMP" && (format === null || format in PER_MILLI) && "now";
      return field(name, h("input", { name, placeholder: format ?? type, autocomplete: "off", value }));
    });
    fill(fields, ...controls);
  }

  /** @param {string} column */
  function formatOf(column) {
    return column === input().timestampColumn ? input().timestampFormat : null;
  }

  /** The node reads numbers in quotes, so no digit is lost on the way. */
  function row() {
    const texts = [...fields.querySelectorAll("input")].map((control) => control.value);
    const line = Object.create(null);
    input().columns.forEach(({ name, type }, index) => {
      const origin = input().origins[index];
      const nested = origin?.part === "VALUE" && input().format !== "xml" && origin.path;
      if (texts[index] !== "") {
        put(line, nested ? steps(nested) : [name], type === "TIMESTAMP" ? instant(texts[index], formatOf(name)) : texts[index]);
      }
    });
    return JSON.stringify(line);
  }

  /** @param {string} body */
  async function send(body) {
    /** @type {Sent} */
    const { sent, unreadable, problems } = await call("POST", path(), { body });
    const summary = `Sent ${counted(sent, "row")}${unreadable > 0 ? `; ${unreadable} will be rejected` : ""}.`;
    const details = problems.slice(0, 5).map(({ line, detail }) => `\nLine ${line}: ${detail}`);
    fill(outcome, notice(problems.length > 0 ? "warning" : "done", summary, ...details));
  }

  async function heartbeat() {
    const to = instant(time.value, null);
    await call("POST", `${path()}?clock=${encodeURIComponent(to)}`, { body: "" });
    fill(outcome, notice("done", `${streams.value} has promised that no row before ${to} will follow.`));
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {() => Promise<void>} work
   * @param {...HTMLElement} controls
   */
  function form(button, work, ...controls) {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      busy(button, outcome, work);
    };
    return h("form", { class: "stack tight", onsubmit }, ...controls, button);
  }

  streams.addEventListener("change", showFields);
  showFields();
  const hint = h("small", { class: "muted" }, "An empty field is NULL.");
  return h(
    "aside",
    { class: "card stack", "aria-label": "Send rows" },
    field("Send to", streams),
    form(h("button", { id: "send", class: "primary" }, "Send the row"), () => send(row()), fields, hint),
    outcome,
    h(
      "details",
      {},
      h("summary", { id: "many" }, "Many rows"),
      form(h("button", { id: "send-lines" }, "Send the lines"), () => send(lines.value), field("JSON lines", lines)),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Move the clock"),
      form(h("button", { id: "heartbeat" }, "Send a heartbeat"), heartbeat, field("Close windows up to", time)),
    ),
  );
}

/**
 * @param {string} text a time, or "now"
 * @param {string | null} format the stream's TIMESTAMP FORMAT
 */
function instant(text, format) {
  if (text.trim().toLowerCase() !== "now") {
    return text;
  }
  return format !== null && format in PER_MILLI ? String(Date.now() * PER_MILLI[format]) : new Date().toISOString();
}

/**
 * The fields and indexes of a PATH such as `$.a['b c'][0]`.
 * @param {string} path
 */
function steps(path) {
  const found = path.replace(/^\$(?=[.[])/, "").matchAll(/\[(\d+)]|\['([^']*)']|\[?"([^"]*)"]?|([^.[]+)/g);
  return [...found].map(([, index, single, double, plain]) => (index ? Number(index) : (single ?? double ?? plain)));
}

/** @typedef {{ [step: string | number]: Nested | string }} Nested */

/**
 * @param {Nested} target
 * @param {(string | number)[]} path
 * @param {string} value
 */
function put(target, [step, ...rest], value) {
  if (rest.length === 0) {
    target[step] = value;
    return;
  }
  const inner = (target[step] ??= typeof rest[0] === "number" ? [] : Object.create(null));
  if (typeof inner === "object") {
    put(inner, rest, value);
  }
}
