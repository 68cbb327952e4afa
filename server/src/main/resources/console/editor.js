// Writes a program, and checks it as it is typed.

import { call, projectPath, Refusal } from "./api.js";
import { CodeEditor } from "./code-editor.js";
import { planDeploy } from "./deploy.js";
import { ask, busy, choice, failure, field, fill, h } from "./dom.js";
import { counted } from "./format.js";

const EXAMPLES = {
  prices: "Moving average",
  views: "Counts per slice",
  orders: "An event that does not come",
  sessions: "Sessions",
  streaks: "An aggregate in SQL",
};

/** @typedef {{ name: string, program: Program }} Draft */

/**
 * @param {string | undefined} project a deployed one to change
 * @param {AbortSignal} signal
 */
export async function editorPage(project, signal) {
  const key = `millrace.draft.${project ?? ""}`;
  /** @type {Language} */
  const language = await call("GET", "language", { signal });
  const saved = sessionStorage.getItem(key);
  /** @type {Draft} */
  const draft = saved ? JSON.parse(saved) : await firstDraft(project, signal);
  const { program } = draft;

  const name = h("input", { id: "project", value: draft.name, autocomplete: "off", readonly: project !== undefined });
  const files = choice("file", Object.keys(program.files), program.main);
  const remove = h("button", { id: "remove-file", class: "link", hidden: true, onclick: removeFile }, "Remove this file");
  const parameters = h("textarea", { id: "parameters", rows: 2, placeholder: "name=value", spellcheck: "false" });
  parameters.value = Object.entries(program.parameters).map((pair) => pair.join("=")).join("\n");
  const partitions = h("input", { id: "partitions", type: "number", min: 1, placeholder: "The node's default" });
  const from = h("input", { id: "from", placeholder: "earliest, latest or a time" });
  const append = h("input", { id: "append", type: "checkbox" });
  const verdict = h("span", { id: "verdict", class: "muted", role: "status" });
  const outcome = h("div");
  /** @type {() => Promise<void>} */
  const submit = () => busy(deploy, outcome, review);
  const deploy = h("button", { id: "deploy", class: "primary", title: "Ctrl+Enter", onclick: submit }, "Deploy…");
  const editor = new CodeEditor("Program", language, submit, signal);
  editor.open(program.files[files.value]);
  let checking = new AbortController();
  let timer = 0;

  function changed() {
    const pairs = parameters.value.split("\n").filter((line) => line.trim() !== "").map((line) => line.split("="));
    program.parameters = Object.fromEntries(pairs.map(([first, ...rest]) => [first.trim(), rest.join("=")]));
    program.files[files.value] = editor.text;
    draft.name = name.value.trim();
    checking.abort();
    verdict.textContent = "Checking…";
    clearTimeout(timer);
    timer = setTimeout(check, 350);
    sessionStorage.setItem(key, JSON.stringify(draft));
  }

  async function check() {
    checking = new AbortController();
    const current = AbortSignal.any([signal, checking.signal]);
    try {
      /** @type {Checked} */
      const { diagnostics, streams } = await call("POST", "check", { body: program, signal: current });
      const errors = diagnostics.filter(({ severity }) => severity.toLowerCase() === "error").length;
      editor.streams = errors > 0 ? editor.streams : streams;
      editor.mark(diagnostics, files.value);
      verdict.textContent = errors > 0 ? counted(errors, "error") : "No errors";
    } catch (error) {
      if (!current.aborted) {
        verdict.textContent = `Not checked: ${failure(error).textContent}`;
      }
    }
  }

  async function review() {
    if (!/^\w[\w-]{0,63}$/.test(draft.name)) {
      name.focus();
      throw new Error("Name the project with up to 64 of A-Z, a-z, 0-9, _ and -.");
    }
    const options = {
      partitions: partitions.value === "" ? null : Number(partitions.value),
      from: from.value.trim() || null,
      append: append.checked,
    };
    try {
      await planDeploy(draft.name, program, options, () => sessionStorage.removeItem(key));
    } catch (error) {
      if (error instanceof Refusal && error.diagnostics.length > 0) {
        editor.mark(error.diagnostics, files.value);
        throw new Error("Nothing was deployed. Mend the errors first.");
      }
      throw error;
    }
  }

  /** @param {string} example */
  async function load(example) {
    const text = await exampleText(example);
    name.value = example;
    if (files.value !== program.main) {
      showFile(program.main);
    }
    editor.text = text;
  }

  /** @param {string} file */
  function showFile(file) {
    fill(files, ...choice("file", Object.keys(program.files), file).options);
    files.value = file;
    remove.hidden = file === program.main;
    editor.open(program.files[file]);
    changed();
  }

  function addFile() {
    const path = h("input", { id: "file-name", placeholder: "common.ccl", autocomplete: "off", spellcheck: "false" });
    const confirm = h("button", { id: "confirm", class: "primary" }, "Add");
    path.addEventListener("keydown", (event) => {
      if (event.key === "Enter") {
        // Or the same stroke would press the button that gets the focus back.
        event.preventDefault();
        confirm.click();
      }
    });
    const hint = h("p", { class: "muted" }, "The program uses it by that name, as in IMPORT 'common.ccl';");
    ask("Add a file", [field("Name", path), hint], confirm, async () => {
      const file = path.value.trim();
      if (!/^([\p{L}\p{N}_-][\p{L}\p{N}_. -]*\/)*[\p{L}\p{N}_. -]+\.cc[ls]$/u.test(file)) {
        throw new Error("Give it a name such as common.ccl, lib/common.ccl or trade.ccs.");
      }
      if (Object.hasOwn(program.files, file)) {
        throw new Error(`The program has a file ${file} already.`);
      }
      program.files[file] = "";
      showFile(file);
    });
    path.focus();
  }

  function removeFile() {
    const file = files.value;
    const warning = h("p", {}, "Its text is removed from this draft.");
    ask(`Remove ${file}?`, [warning], h("button", { id: "confirm", class: "danger" }, "Remove"), async () => {
      delete program.files[file];
      showFile(program.main);
    });
  }

  function revert() {
    sessionStorage.removeItem(key);
    window.dispatchEvent(new Event("hashchange"));
  }

  editor.onChange(changed);
  [name, parameters].forEach((control) => control.addEventListener("input", changed));
  files.addEventListener("change", () => showFile(files.value));
  check();
  const examples = Object.entries(EXAMPLES).map(([example, title]) =>
    h("button", { class: "link", "data-example": example, onclick: () => load(example).catch((error) => fill(outcome, failure(error))) }, title),
  );
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "bar" },
      h("h1", {}, project === undefined ? "New project" : `Edit ${project}`),
      h("div", { class: "actions" }, verdict, project !== undefined && h("button", { onclick: revert }, "Revert"), deploy),
    ),
    outcome,
    h(
      "div",
      { class: "split" },
      h(
        "section",
        { class: "stack" },
        editor.element,
        editor.problems,
        h("small", { class: "muted" }, "Ctrl+Space completes a word. Ctrl+Enter shows what a deploy would do."),
      ),
      h(
        "aside",
        { class: "card stack", "aria-label": "Options" },
        field("Project", name),
        h(
          "div",
          { class: "stack tight" },
          field("File", files),
          h("div", { class: "bar" }, h("button", { id: "add-file", class: "link", onclick: addFile }, "Add a file"), remove),
        ),
        field("Parameters, one a line", parameters),
        project === undefined && field("Partitions", partitions),
        project === undefined && field("Read from", from),
        h("label", { class: "check" }, append, "Append to output topics that have rows"),
        project === undefined && h("div", { class: "stack tight" }, h("h2", {}, "Examples"), ...examples),
      ),
    ),
  );
}

/**
 * @param {string | undefined} project
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
async function firstDraft(project, signal) {
  if (project !== undefined) {
    return { name: project, program: await call("GET", projectPath(project, "program"), { signal }) };
  }
  const files = { "main.ccl": await exampleText("prices") };
  return { name: "prices", program: { main: "main.ccl", files, parameters: {} } };
}

/** @param {string} example */
async function exampleText(example) {
  return (await fetch(`console/examples/${example}.ccl`)).text();
}
