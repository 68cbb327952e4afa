// What the editor knows of CCL: how to colour it, and what may come next. The words are the node's.

const WORD = /^[\p{L}_][\p{L}\p{M}\p{N}_]*/u;

/** @typedef {{ until: string | null }} Reading what ends the string or comment that is open */

/**
 * @param {Language} language
 * @returns {CodeMirror.Mode<Reading>}
 */
export function mode({ keywords, types, functions, properties }) {
  const reserved = new Set([...keywords, ...keywords.map((word) => word.replace(/S$/, ""))]);
  const property = new RegExp(`^(${properties.join("|").replaceAll(" ", "[ _]*")})(?=\\s*=)`, "i");
  /** @type {Record<string, string>} */
  const closers = { "'": "'", '"': '"', "/*": "*/", "[[": "]]" };
  return {
    startState: () => ({ until: null }),
    token(stream, state) {
      const opener = state.until === null && Object.keys(closers).find((text) => stream.match(text));
      state.until = opener ? closers[opener] : state.until;
      if (state.until !== null) {
        const style = state.until === "*/" ? "comment" : "string";
        const end = stream.string.indexOf(state.until, stream.pos);
        stream.pos = end < 0 ? stream.string.length : end + state.until.length;
        state.until = end < 0 ? state.until : null;
        return style;
      } else if (stream.match(/^(--|\/\/).*/)) {
        return "comment";
      } else if (stream.match(/^(\d+\.?\d*|\.\d+)(e[+-]?\d+|L)?/i)) {
        return "number";
      } else if (stream.match(/^(`[^`]*`?|\$\w+)/)) {
        return "variable-2";
      } else if (stream.match(property)) {
        return "keyword";
      } else if (!stream.match(WORD)) {
        stream.next();
        return null;
      }
      const word = stream.current().toUpperCase();
      if (functions.includes(word) && stream.peek() === "(") {
        return "builtin";
      } else if (stream.string[stream.start - 1] === ".") {
        return "variable";
      }
      return types.includes(word) ? "type" : reserved.has(word) ? "keyword" : "variable";
    },
  };
}

/**
 * The words that begin as the one before the cursor does: names first, and then the language's.
 * @param {CodeMirror.Editor} editor
 * @param {Language} language
 * @param {Shape[]} streams
 * @returns {CodeMirror.Hints}
 */
export function complete(editor, language, streams) {
  const to = editor.getCursor();
  const [, source, typed = ""] = /(?:([\p{L}\p{N}_]+)\.)?([\p{L}\p{N}_]*)$/u.exec(editor.getLine(to.line).slice(0, to.ch)) ?? [];
  const named = streams.filter(({ name }) => name.toUpperCase() === source?.toUpperCase());
  const columns = (named.length > 0 ? named : streams).flatMap((stream) => stream.columns.map(({ name }) => name));
  const words = [...language.keywords, ...language.types, ...language.functions, ...language.properties];
  const known = new Set(words.flatMap((word) => word.split(" ")));
  // The text's own names cover a program that has not compiled yet.
  const code = editor.getValue().replace(/--.*|\/\/.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"/g, " ");
  const written = (code.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []).filter((word) => !known.has(word.toUpperCase()));
  const candidates = source
    ? [...columns, ...(named.length > 0 ? [] : written)]
    : [...columns, ...streams.map(({ name }) => name), ...written, ...words, "WINDOW_START", "WINDOW_END"];
  const start = typed.toUpperCase();
  const list = [...new Set(candidates)].filter((word) => word.toUpperCase().startsWith(start) && word.length > typed.length);
  return { list: list.slice(0, 100), from: CodeMirror.Pos(to.line, to.ch - typed.length), to };
}
