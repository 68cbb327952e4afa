// Keeps the newest rows of a stream. The page draws them a few times a second, however fast they come.

import { follow, projectPath, Refusal } from "./api.js";
import { failure, fill, h } from "./dom.js";
import { counted } from "./format.js";

const KEPT = 200;

/**
 * @param {string} project
 * @param {string} stream
 * @param {AbortSignal} signal
 * @param {(rows: RowEvent[]) => void} draw gets the rows, oldest first
 * @returns {[HTMLElement, HTMLElement]} its controls, and where its problems show
 */
export function tail(project, stream, signal, draw) {
  /** @type {RowEvent[]} */
  let rows = [];
  let seen = 0;
  let stale = true;
  let paused = false;
  const state = h("span", { id: "feed", class: "muted" }, "Connecting…");
  const problem = h("div");
  const onclick = () => {
    paused = !paused;
    pause.textContent = paused ? "Resume" : "Pause";
  };
  const pause = h("button", { id: "pause", onclick }, "Pause");

  async function read() {
    while (!signal.aborted) {
      let fresh = true;
      try {
        await follow(projectPath(project, "streams", stream), KEPT, signal, (batch, count) => {
          if (fresh) {
            // A new connection starts a little before the end again.
            [rows, seen, stale, fresh] = [[], 0, true, false];
            fill(problem);
          }
          rows = [...rows, ...batch].slice(-KEPT);
          seen += count;
          stale ||= count > 0;
          state.textContent = `Live · ${counted(seen, "row")}${seen > KEPT ? `, showing the last ${KEPT}` : ""}`;
        });
      } catch (error) {
        const final = error instanceof Refusal && [401, 403, 404].includes(error.status);
        state.textContent = final ? "" : "Connecting again…";
        fill(problem, failure(error));
        if (final) {
          return;
        }
        await new Promise((resume) => setTimeout(resume, 3000));
      }
    }
  }

  const drawing = setInterval(() => {
    if (stale && !paused && !document.hidden) {
      stale = false;
      draw(rows.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time)));
    }
  }, 300);
  signal.addEventListener("abort", () => clearInterval(drawing));
  read();
  return [h("div", { class: "actions" }, state, pause), problem];
}
