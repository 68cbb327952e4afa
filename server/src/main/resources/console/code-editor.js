// A CodeMirror editor for CCL, with the list of its diagnostics.

import { complete, mode } from "./ccl.js";
import { fill, h } from "./dom.js";

export class CodeEditor {
  element = h("div", { class: "editor" });
  problems = h("ul", { id: "diagnostics", class: "diagnostics", "aria-live": "polite" });

  /** @type {Shape[]} The streams and windows whose names and columns it completes. */
  streams = [];

  /** @type {CodeMirror.Editor} */
  #editor;

  /**
   * @param {string} label
   * @param {Language} language
   * @param {() => void} submit on Ctrl+Enter
   * @param {AbortSignal} signal
   */
  constructor(label, language, submit, signal) {
    CodeMirror.defineMode("ccl", () => mode(language));
    /** @param {boolean} asked Unasked, the list never takes Enter, which ends a line. */
    const suggest = (asked) => {
      /** @type {CodeMirror.ShowHintOptions} */
      const options = { hint: () => complete(editor, language, this.streams), completeSingle: false };
      if (!asked) {
        options.extraKeys = { Enter: () => editor.execCommand("newlineAndIndent") };
      }
      editor.showHint(options);
    };
    const editor = CodeMirror(this.element, {
      mode: "ccl",
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      screenReaderLabel: label,
      // Tab moves on, as everywhere else, so that the keyboard is never trapped.
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Space": () => suggest(true), "Ctrl-Enter": submit, "Cmd-Enter": submit },
    });
    editor.on("inputRead", (_, change) => {
      const { type, string } = editor.getTokenAt(editor.getCursor());
      const typing = change.origin === "+input" && type !== "string" && type !== "comment" && type !== "number";
      if (typing && (string === "." || /^\p{L}.{2}/u.test(string))) {
        suggest(false);
      }
    });
    window.addEventListener("presented", () => editor.refresh(), { signal });
    signal.addEventListener("abort", () => editor.closeHint());
    this.#editor = editor;
  }

  get text() {
    return this.#editor.getValue();
  }

  set text(text) {
    this.#editor.setValue(text);
  }

  /** Shows another file, into which Undo must not bring this one's text. @param {string} text */
  open(text) {
    this.text = text;
    this.#editor.clearHistory();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#editor.on("changes", listener);
  }

  /**
   * Lists the diagnostics, and underlines those that are not in another file than `shown`.
   * @param {Diagnostic[]} diagnostics
   * @param {string} [shown]
   */
  mark(diagnostics, shown) {
    this.#editor.getAllMarks().forEach((mark) => mark.className?.startsWith("wavy") && mark.clear());
    const items = diagnostics.map(({ severity, span, problem, help }) => {
      const here = shown === undefined || span.file === shown;
      const kind = severity.toLowerCase();
      // A span counts code points, and the editor UTF-16 units.
      const letters = [...span.lineText];
      const start = Math.max(0, Math.min(span.column - 1, letters.length - 1));
      const [from, to] = [start, start + Math.max(1, span.length)].map((count) =>
        CodeMirror.Pos(span.line - 1, letters.slice(0, count).join("").length),
      );
      if (here) {
        this.#editor.markText(from, to, { className: `wavy ${kind}`, attributes: { title: problem } });
      }
      const onclick = () => {
        this.#editor.focus();
        this.#editor.setSelection(from, to);
      };
      const place = `${span.line}:${span.column}`;
      return h(
        "li",
        { class: `notice ${kind}` },
        here ? h("button", { class: "link", onclick }, place) : `${span.file}:${place}`,
        ` ${problem}`,
        help !== null && h("div", { class: "muted" }, help),
      );
    });
    fill(this.problems, ...items);
  }
}
