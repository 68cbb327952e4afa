// Snapshot queries on a project's public windows.

import { call, projectPath, Refusal } from "./api.js";
import { CodeEditor } from "./code-editor.js";
import { busy, empty, fill, h, table } from "./dom.js";
import { cell, count, counted, csv, heading } from "./format.js";

const SHOWN = 1000;

/**
 * @param {Status} project
 * @param {string | undefined} chosen a window
 * @param {AbortSignal} signal
 */
export async function queryTab(project, chosen, signal) {
  if (project.windows.length === 0) {
    return empty("No public window", "A snapshot query reads what ", h("code", {}, "CREATE PUBLIC WINDOW"), " holds.");
  }
  /** @type {Language} */
  const language = await call("GET", "language", { signal });
  const key = `millrace.query.${project.name}`;
  /** @param {string} name */
  const all = (name) => `SELECT * FROM ${spell(name, language)} LIMIT 100`;
  const run = h("button", { id: "run", class: "primary", title: "Ctrl+Enter", onclick: () => submit() }, "Run");
  const result = h("div", { id: "answer", class: "stack tall" });
  /** @type {() => Promise<void>} */
  const submit = () => busy(run, result, answer);
  const editor = new CodeEditor("Snapshot query", language, submit, signal);
  editor.streams = project.windows;
  editor.text = (!chosen && sessionStorage.getItem(key)) || all(chosen ?? project.windows[0].name);
  editor.onChange(() => sessionStorage.setItem(key, editor.text));

  async function answer() {
    editor.mark([]);
    try {
      /** @type {Answer} */
      const found = await call("POST", projectPath(project.name, "query"), { body: { sql: editor.text }, signal });
      const { columns, rows } = found;
      const summary = counted(rows.length, "row") + (rows.length > SHOWN ? `, showing the first ${count(SHOWN)}` : "");
      const save = h("button", { id: "download", onclick: () => download(`${project.name}.csv`, csv(found)) }, "Download CSV");
      fill(
        result,
        h("div", { class: "bar" }, h("span", { class: "muted", role: "status" }, summary), save),
        table("Answer", columns.map(heading), rows.slice(0, SHOWN).map((row) => row.map(cell))),
      );
    } catch (error) {
      if (!(error instanceof Refusal && error.diagnostics.length > 0)) {
        throw error;
      }
      editor.mark(error.diagnostics);
    }
  }

  const windows = project.windows.map(({ name, columns }) => {
    const onclick = () => {
      editor.text = all(name);
      submit();
    };
    const list = columns.flatMap((column) => [h("dt", {}, column.name), h("dd", { class: "muted" }, column.type)]);
    return h("div", {}, h("button", { class: "link", onclick }, name), h("dl", { class: "pairs" }, ...list));
  });
  return h(
    "div",
    { class: "split" },
    h("section", { class: "stack short-editor" }, editor.element, editor.problems, h("div", { class: "actions" }, run), result),
    h("aside", { class: "card stack" }, h("h2", {}, "Public windows"), ...windows),
  );
}

/**
 * @param {string} name
 * @param {Language} language
 */
function spell(name, { keywords }) {
  return /^[a-z_]\w*$/i.test(name) && !keywords.includes(name.toUpperCase()) ? name : `\`${name.replaceAll("`", "``")}\``;
}

/**
 * The byte order mark tells a spreadsheet that the file is UTF-8.
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob(["\uFEFF", text], { type: "text/csv" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
