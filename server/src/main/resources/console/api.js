// Calls the node. Credentials last as long as the tab, and go in a header, never in a cookie.

const CREDENTIALS = "millrace.authorization";

/** The node refused, or gave no answer (status 0). */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Diagnostic[]} diagnostics
   */
  constructor(status, message, diagnostics = []) {
    super(message);
    this.status = status;
    this.diagnostics = diagnostics;
  }
}

/** @param {string | null} authorization */
export function setCredentials(authorization) {
  if (authorization === null) {
    sessionStorage.removeItem(CREDENTIALS);
  } else {
    sessionStorage.setItem(CREDENTIALS, authorization);
  }
}

/**
 * The path of a project, or of a part of it.
 * @param {...string} parts
 */
export function projectPath(...parts) {
  return ["projects", ...parts.map(encodeURIComponent)].join("/");
}

/**
 * Sends a string as it is, and an object as JSON.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {{ body?: string | object, signal?: AbortSignal }} [options]
 * @returns {Promise<T>}
 */
export async function call(method, path, options = {}) {
  return parse(await (await open(method, path, options)).text());
}

/**
 * Follows a stream from a little before its end. It gives the newest `most` rows of each batch, and
 * how many it had; an empty batch is a sign of life. It ends only by throwing.
 * @param {string} path
 * @param {number} most
 * @param {AbortSignal} signal
 * @param {(rows: RowEvent[], count: number) => void} take
 */
export async function follow(path, most, signal, take) {
  const response = await open("GET", `${path}?back=${most}`, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop() ?? "";
    const rows = events.filter((event) => event.startsWith("data: "));
    take(rows.slice(-most).map((event) => parse(event.slice("data: ".length))), rows.length);
    const problem = events.find((event) => event.startsWith("event: problem"));
    if (problem) {
      const { status, detail } = JSON.parse(problem.slice(problem.indexOf("{")));
      throw refusal(status, detail);
    }
  }
  throw new Refusal(0, "The node has ended the feed.");
}

/**
 * Does some work again and again, with a pause between, until the signal says to stop.
 * @param {number} millis
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} work
 * @param {(error: unknown) => void} failed
 */
export async function repeat(millis, signal, work, failed) {
  while (!signal.aborted) {
    if (!document.hidden) {
      await work().catch((error) => signal.aborted || failed(error));
    }
    await new Promise((resume) => setTimeout(resume, millis));
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{ body?: string | object, signal?: AbortSignal }} options
 */
async function open(method, path, { body, signal }) {
  const headers = new Headers();
  const authorization = sessionStorage.getItem(CREDENTIALS);
  if (authorization) {
    headers.set("Authorization", authorization);
  }
  if (typeof body === "object") {
    headers.set("Content-Type", "application/json");
    body = JSON.stringify(body);
  }
  const response = await fetch(`api/v1/${path}`, { method, headers, body, signal, cache: "no-store" }).catch(() => {
    throw new Refusal(0, "The node cannot be reached.");
  });
  if (response.ok) {
    return response;
  }
  const problem = await response.json().catch(() => ({ detail: `The node answered HTTP ${response.status}.` }));
  throw refusal(response.status, problem.detail, problem.diagnostics);
}

/**
 * @param {number} status
 * @param {string} detail
 * @param {Diagnostic[]} [diagnostics]
 */
function refusal(status, detail, diagnostics) {
  if (status === 401) {
    window.dispatchEvent(new Event("unauthorized"));
  }
  return new Refusal(status, detail, diagnostics);
}

/**
 * A LONG may need more digits than a number has.
 * @template T
 * @param {string} text
 * @returns {T}
 */
function parse(text) {
  /** @type {(key: string, value: unknown, context?: { source?: string }) => unknown} */
  const exact = (_key, value, context) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "")
      ? BigInt(context?.source ?? "")
      : value;
  return JSON.parse(text, exact);
}
