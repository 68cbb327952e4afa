// Spells figures and values.

import { h } from "./dom.js";

const LONGEST_CELL = 2000;

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return `${(size / 1024 ** power).toFixed(power ? 1 : 0)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

/** @param {string | null} time in ISO 8601 */
export function clock(time) {
  return time === null ? "–" : time.replace("T", " ").replace(/(\.\d+)?Z$/, "");
}

/** @param {number[]} numbers */
export function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** @param {Column} column */
export function isNumber(column) {
  return ["INTEGER", "LONG", "FLOAT"].includes(column.type);
}

/** @param {Column} column as a heading of `table` */
export function heading(column) {
  return (isNumber(column) ? "#" : " ") + column.name;
}

/** @param {Cell | undefined} value */
export function cell(value) {
  if (value === null || value === undefined) {
    return h("span", { class: "null" }, "NULL");
  }
  const text = String(value);
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}… (${count(text.length)} characters)` : text;
}

/**
 * CSV as RFC 4180 has it. A text that a spreadsheet would run as a formula gets an apostrophe.
 * @param {Answer} answer
 */
export function csv({ columns, rows }) {
  /** @param {Cell} value */
  const spell = (value) => {
    if (typeof value !== "string") {
      return String(value ?? "");
    }
    return `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
  };
  return [columns.map(({ name }) => name), ...rows].map((row) => `${row.map(spell).join(",")}\r\n`).join("");
}

/** Turns counts that are read now and then into rates over the last few seconds. */
export class Rates {
  /** @type {Map<string, { time: number, value: number }[]>} */
  #readings = new Map();

  /**
   * @param {string} name
   * @param {number} value
   */
  of(name, value) {
    const time = performance.now() / 1000;
    // A count falls while a task moves between nodes.
    const kept = (this.#readings.get(name) ?? []).filter((old) => old.value <= value).slice(-3);
    this.#readings.set(name, [...kept, { time, value }]);
    if (kept.length === 0) {
      return "–";
    }
    const rate = (value - kept[0].value) / (time - kept[0].time);
    return `${rate > 0 && rate < 10 ? rate.toFixed(1) : count(Math.round(rate))}/s`;
  }
}
