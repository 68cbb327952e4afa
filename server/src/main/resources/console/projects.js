// The list of projects.

import { call, Refusal, repeat } from "./api.js";
import { badge, empty, failure, field, fill, h, table, update } from "./dom.js";
import { bytes, clock, count, Rates, total } from "./format.js";
import { projectLink } from "./links.js";

const HEADINGS = ["Project", "State", "#Rows in", "#Rows out", "#Lag", "#Rejected", "#State size", "Clock (UTC)"];

/** @param {AbortSignal} signal */
export function projectsPage(signal) {
  const list = h("div", { id: "projects" });
  const problem = h("div");
  const rates = new Rates();

  /** @param {Status} project */
  const row = (project) => [
    h("a", { href: projectLink(project.name) }, project.name),
    badge(project.state),
    rates.of(`in ${project.name}`, total(project.inputs.map((input) => input.read))),
    rates.of(`out ${project.name}`, total(project.outputs.map((output) => output.written))),
    count(total(project.inputs.map((input) => input.lag))),
    count(total(Object.values(project.rejected))),
    bytes(project.diagnosis.stateBytes),
    clock(project.clock),
  ];

  async function refresh() {
    /** @type {Status[]} */
    const projects = await call("GET", "projects", { signal });
    fill(problem);
    update(
      list,
      projects.length > 0
        ? table("Projects", HEADINGS, projects.map(row))
        : empty("No project yet", h("a", { href: "#/editor" }, "Open the editor"), " and deploy one of its examples."),
    );
  }

  const listing = new AbortController();
  repeat(2000, AbortSignal.any([signal, listing.signal]), refresh, (error) => {
    if (error instanceof Refusal && error.status === 403) {
      listing.abort();
      fill(list, byName());
    } else {
      update(problem, failure(error));
    }
  });
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "bar" }, h("h1", {}, "Projects"), h("a", { class: "button primary", href: "#/editor" }, "New project")),
    problem,
    list,
  );
}

/** For a user who may read or send rows, but not see a status. */
function byName() {
  const name = h("input", { id: "project", required: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = projectLink(name.value.trim(), "rows");
  };
  return h(
    "form",
    { class: "card stack", onsubmit },
    h("p", {}, "You may not list projects, but you can open one that you have rights to."),
    h("div", { class: "bar" }, field("Project", name), h("button", {}, "Open")),
  );
}
