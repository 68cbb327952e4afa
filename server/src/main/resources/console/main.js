// Chooses the page by the address, and keeps the header. Each page gets a signal that ends its work.

import { call, Refusal, setCredentials } from "./api.js";
import { empty, failure, fill, h } from "./dom.js";
import { editorPage } from "./editor.js";
import { projectPage } from "./project.js";
import { projectsPage } from "./projects.js";
import { signInPage } from "./sign-in.js";

const THEME = "millrace.theme";
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const session = /** @type {HTMLElement} */ (document.getElementById("session"));
let page = new AbortController();
let signingIn = false;

function leavePage() {
  page.abort();
  page = new AbortController();
  return page.signal;
}

async function show() {
  const signal = leavePage();
  signingIn = false;
  try {
    const [section = "", ...rest] = location.hash.slice(2).split("/").map(decodeURIComponent);
    showSession(await call("GET", "node", { signal }));
    const content = await choose(section, rest, signal);
    if (!signal.aborted) {
      present(content);
    }
  } catch (error) {
    if (error instanceof Refusal && error.status === 403) {
      session.append(signOutButton());
    }
    if (!signal.aborted) {
      present(h("div", {}, failure(error), h("button", { onclick: show }, "Try again")));
    }
  }
}

/**
 * @param {string} section
 * @param {string[]} rest
 * @param {AbortSignal} signal
 */
async function choose(section, rest, signal) {
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = (link.getAttribute("href") === "#/editor") === (section === "editor") ? "page" : null;
  }
  if (section === "editor") {
    return editorPage(rest[0], signal);
  } else if (section === "projects" && rest[0]) {
    return projectPage(rest[0], rest[1] ?? "overview", rest[2], signal);
  }
  return section === "" ? projectsPage(signal) : empty("There is no such page", h("a", { href: "#/" }, "Projects"));
}

/** @param {HTMLElement} content */
function present(content) {
  const lostFocus = main.contains(document.activeElement);
  fill(main, content);
  document.title = `${main.querySelector("h1")?.textContent ?? "Console"} · Millrace`;
  const first = main.querySelector("[autofocus]") ?? (lostFocus && (main.querySelector("[aria-current]") ?? main));
  if (first instanceof HTMLElement) {
    first.focus({ preventScroll: true });
  }
  window.dispatchEvent(new Event("presented"));
}

/** @param {NodeInfo | null} node */
function showSession(node) {
  fill(
    session,
    node && h("span", { class: "muted wide-only", title: `Node ${node.node}, version ${node.version}` }, `Cluster ${node.cluster}`),
    h("button", { id: "theme", class: "quiet", onclick: switchTheme }, "Theme"),
    node?.user && h("span", { id: "user" }, node.user.name),
    node?.user && signOutButton(),
  );
}

function signOutButton() {
  document.getElementById("sign-out")?.remove();
  const signOut = () => {
    setCredentials(null);
    sessionStorage.clear();
    show();
  };
  return h("button", { id: "sign-out", class: "quiet", onclick: signOut }, "Sign out");
}

function switchTheme() {
  const now = document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark");
  localStorage.setItem(THEME, now === "dark" ? "light" : "dark");
  applyTheme();
}

function applyTheme() {
  const theme = localStorage.getItem(THEME);
  if (theme) {
    document.documentElement.dataset.theme = theme;
    window.dispatchEvent(new Event("theme"));
  }
}

window.addEventListener("hashchange", show);
window.addEventListener("unauthorized", () => {
  setCredentials(null);
  if (!signingIn) {
    signingIn = true;
    leavePage();
    showSession(null);
    present(signInPage(show));
  }
});
applyTheme();
showSession(null);
show();
