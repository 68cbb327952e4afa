// Deploys a program, once the user has seen what its dry run would change.

import { call, projectPath } from "./api.js";
import { ask, badge, h, notice, table } from "./dom.js";
import { projectLink } from "./links.js";

/**
 * @param {string} name
 * @param {Program} program
 * @param {{ partitions: number | null, from: string | null, append: boolean }} options
 * @param {() => void} done
 */
export async function planDeploy(name, program, options, done) {
  // What is deployed is what was reviewed, whatever happens to the draft meanwhile.
  const reviewed = structuredClone(program);
  /**
   * @param {boolean} dryRun
   * @param {boolean} allowStateLoss
   * @returns {Promise<Deployed>}
   */
  const send = (dryRun, allowStateLoss) =>
    call("PUT", projectPath(name), { body: { ...reviewed, options: { ...options, dryRun, allowStateLoss } } });

  const { outcome, changes, warnings, notes, explanation } = await send(true, false);
  const loses = changes.some(({ kind }) => kind === "lost");
  const confirm = h("button", { id: "confirm", class: "primary", disabled: loses }, "Deploy");
  const consent = h("input", { id: "lose", type: "checkbox", onchange: () => (confirm.disabled = !consent.checked) });
  const summary = outcome === "unchanged" ? "It runs this text already." : "This creates the project.";
  // The check box stands in for that flag.
  const remarks = [...warnings.map(({ problem }) => problem), ...notes].filter((text) => !text.includes("--allow-state-loss"));
  const body = [
    changes.length > 0
      ? table("Changes", ["Change", "Of", "Why"], changes.map(({ kind, subject, detail }) => [badge(kind), subject, detail]))
      : h("p", {}, summary),
    ...remarks.map((text) => notice("warning", text)),
    h("details", { open: changes.length === 0 }, h("summary", {}, "The plan"), h("pre", { tabindex: 0 }, explanation)),
    loses && h("label", { class: "check" }, consent, "Discard the state that is marked as lost"),
  ];
  ask(`Deploy ${name}?`, body, confirm, async () => {
    await send(false, consent.checked);
    done();
    location.hash = projectLink(name);
  });
}
