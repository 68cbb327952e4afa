// Builds the page. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * An element. An attribute that is false is left out, and a function listens to `on<event>`.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | ((event: Event) => void)>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * Like `fill`, but what has not changed stays, and so keeps its focus, selection and scrolling.
 * For children that have no listeners.
 * @param {Element} element
 * @param {...Child} children
 */
export function update(element, ...children) {
  mend(element, h("div", {}, ...children));
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function mend(shown, wanted) {
  const parts = [...wanted.childNodes];
  parts.forEach((part, index) => {
    const old = shown.childNodes[index];
    if (!old) {
      shown.appendChild(part);
    } else if (old.cloneNode().isEqualNode(part.cloneNode())) {
      mend(old, part);
    } else {
      old.replaceWith(part);
    }
  });
  [...shown.childNodes].slice(parts.length).forEach((extra) => extra.remove());
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export function field(text, control) {
  return h("label", { class: "field" }, h("span", {}, text), control);
}

/**
 * @param {string} id
 * @param {string[]} options
 * @param {string} [chosen]
 */
export function choice(id, options, chosen) {
  return h("select", { id }, ...options.map((value) => h("option", { value, selected: value === chosen }, value)));
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function empty(title, ...children) {
  return h("div", { class: "empty" }, h("strong", {}, title), h("p", {}, ...children));
}

/**
 * @param {"error" | "warning" | "info" | "done"} kind
 * @param {...Child} children
 */
export function notice(kind, ...children) {
  return h("div", { class: `notice ${kind}`, role: kind === "error" && "alert" }, ...children);
}

/** @param {unknown} error */
export function failure(error) {
  return notice("error", error instanceof Error ? error.message : String(error));
}

/** @param {string} word */
export function badge(word) {
  return h("span", { class: "badge", "data-word": word }, word);
}

/**
 * A table that scrolls by itself. A heading that starts with `#` marks a column of numbers.
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(label, headings, rows) {
  const kinds = headings.map((heading) => heading.startsWith("#") && "number");
  const head = headings.map((heading, i) => h("th", { scope: "col", class: kinds[i] }, heading.replace(/^[# ]/, "")));
  const body = rows.map((row) => h("tr", {}, ...row.map((cell, i) => h("td", { class: kinds[i] }, cell))));
  return h(
    "div",
    { class: "table", tabindex: 0, role: "region", "aria-label": label },
    h("table", {}, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...body)),
  );
}

/**
 * Does a button's work once at a time, and shows a failure in `outcome`.
 * @param {HTMLButtonElement} button
 * @param {Element} outcome
 * @param {() => Promise<unknown>} work
 */
export async function busy(button, outcome, work) {
  if (button.ariaBusy === "true") {
    return;
  }
  button.ariaBusy = "true";
  fill(outcome);
  try {
    await work();
  } catch (error) {
    fill(outcome, failure(error));
  } finally {
    button.ariaBusy = "false";
  }
}

/**
 * Asks before an action. The dialog stays open, with the reason, if the action fails.
 * @param {string} title
 * @param {Child[]} body
 * @param {HTMLButtonElement} confirm
 * @param {() => Promise<unknown>} action
 */
export function ask(title, body, confirm, action) {
  const outcome = h("div");
  const cancel = h("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Cancel");
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", {}, title),
    ...body,
    outcome,
    h("div", { class: "bar end" }, cancel, confirm),
  );
  confirm.addEventListener("click", () => busy(confirm, outcome, () => action().then(() => dialog.close())));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
