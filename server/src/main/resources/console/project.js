// The frame of a project's pages: its state, its actions and its tabs.

import { call, projectPath, Refusal, repeat } from "./api.js";
import { ask, badge, busy, failure, fill, h, notice, update } from "./dom.js";
import { editorLink, projectLink } from "./links.js";
import { overviewTab } from "./overview.js";
import { queryTab } from "./query.js";
import { rejectedTab } from "./rejected.js";
import { rowsTab } from "./rows.js";

const TABS = { overview: "Overview", rows: "Rows", rejected: "Rejected", query: "Query" };

/**
 * @param {string} name
 * @param {string} tab
 * @param {string | undefined} stream
 * @param {AbortSignal} signal
 */
export async function projectPage(name, tab, stream, signal) {
  /** @type {Status} It has the streams and windows that the user may use, and no figures. */
  const parts = await call("GET", projectPath(name, "streams"), { signal });
  /** @type {(status: Status) => void} */
  let showStatus = () => {};
  /** @type {HTMLElement} */
  let content;
  if (tab === "rows") {
    content = rowsTab(parts, stream, signal);
  } else if (tab === "rejected") {
    content = rejectedTab(name, signal);
  } else if (tab === "query") {
    content = await queryTab(parts, stream, signal);
  } else {
    tab = "overview";
    [content, showStatus] = await overviewTab(name, signal).catch((error) => [failure(error), showStatus]);
  }

  const state = h("span", { id: "state", role: "status" });
  const problem = h("div");
  const outcome = h("div");
  const stop = action("stop", "Stop", "stop");
  const start = action("start", "Start", "start");
  const skip = action("skip", "Skip the record and start", "start?skip=true");

  /**
   * @param {string} id
   * @param {string} label
   * @param {string} route
   */
  function action(id, label, route) {
    const act = async () => show(await call("POST", `${projectPath(name)}/${route}`));
    const button = h("button", { id, hidden: true, onclick: () => busy(button, outcome, act) }, label);
    return button;
  }

  /** @param {Status} status */
  function show(status) {
    const halted = status.state === "stopped";
    update(state, badge(status.state));
    update(problem, status.failure !== null && notice("error", status.failure));
    stop.hidden = halted;
    start.hidden = !halted;
    skip.hidden = !halted || !status.failure?.includes("--skip");
    showStatus(status);
  }

  const watching = new AbortController();
  const refresh = async () => show(await call("GET", projectPath(name), { signal }));
  repeat(1500, AbortSignal.any([signal, watching.signal]), refresh, (error) => {
    if (error instanceof Refusal && error.status === 403) {
      watching.abort();
    } else {
      fill(state);
      update(problem, failure(error));
    }
  });

  const edit = h("a", { id: "edit", class: "button", href: editorLink(name) }, "Edit");
  const drop = h("button", { id: "drop", class: "danger", onclick: () => askToDrop(name) }, "Drop");
  const links = Object.entries(TABS).map(([key, label]) =>
    h("a", { href: projectLink(name, key), "aria-current": key === tab && "page" }, label),
  );
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "bar" },
      h("div", { class: "title" }, h("h1", {}, name), state),
      h("div", { class: "actions" }, edit, stop, start, skip, drop),
    ),
    problem,
    outcome,
    h("nav", { class: "tabs", "aria-label": "Project" }, ...links),
    content,
  );
}

/** @param {string} name */
function askToDrop(name) {
  const warning = h("p", {}, "Its state and its internal topics are removed for good. Its input and output topics stay.");
  ask(`Drop ${name}?`, [warning], h("button", { id: "confirm", class: "danger" }, "Drop"), async () => {
    await call("DELETE", projectPath(name));
    location.hash = "#/";
  });
}
