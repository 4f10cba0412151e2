// Holds the error codes that the docs list against those that the tests received.
// A code is written as "error no_bots", "close 4001" or "404 not_found".
import { readdirSync, readFileSync } from "node:fs";

const DOCS = new URL("../docs/", import.meta.url);

/** How the heading of a table's first column says that its rows are codes. */
const FIRST_COLUMN = /^\| (codes?|errors?|refusals?|status) \|/;

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const groups = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

/** @param {string} cell */
const quoted = (cell) => groups(cell, /`([a-z_]+)`/g).flat();

/**
 * "| `a`, `b` | cause |", "| 404 | `a`, `b` |" or "| 1002, 1003 | cause |".
 * @param {string} row
 */
function codesOfRow(row) {
  const [, first = "", second = ""] = row.split("|").map((cell) => cell.trim());
  if (/^\d{3}$/.test(first)) return quoted(second.split(";")[0]).map((code) => `${first} ${code}`);
  return [
    ...quoted(first).map((code) => `error ${code}`),
    ...groups(first, /\b(\d{4})\b/g).map(([code]) => `close ${code}`),
  ];
}

/**
 * Those in tables of codes, and any "404 `not_found`" or "close `1008`".
 * @param {string} page
 */
export function codesOfPage(page) {
  const tables = page.split("\n\n").filter((block) => FIRST_COLUMN.test(block));
  return [
    ...tables.flatMap((table) => table.split("\n").slice(2).flatMap(codesOfRow)),
    ...groups(page, /\b([45]\d\d|close)\s`([a-z_]+|\d{4})`/g).map((parts) => parts.join(" ")),
  ];
}

/** Each code with a page that lists it. */
export function documentedCodes() {
  const pages = ["", "games/"].flatMap((folder) =>
    readdirSync(new URL(folder, DOCS))
      .filter((name) => name.endsWith(".md"))
      .map((name) => folder + name),
  );
  return new Map(
    pages.flatMap((page) =>
      codesOfPage(readFileSync(new URL(page, DOCS), "utf8")).map((code) => [code, `docs/${page}`]),
    ),
  );
}

/**
 * A sentence for each disagreement.
 * @param {Map<string, string>} documented
 * @param {Set<string>} received
 * @param {boolean} allTestsRan
 */
export function disagreements(documented, received, allTestsRan) {
  const unlisted = [...received].filter((code) => !documented.has(code));
  const untested = [...documented].filter(([code]) => allTestsRan && !received.has(code));
  return [
    ...unlisted.map((code) => `a test received "${code}", which no page of docs/ lists`),
    ...untested.map(
      ([code, page]) =>
        `${page} lists "${code}", which no test received: ` +
        "produce it in tests/api/error-codes.test.js, or take it out of the docs",
    ),
  ];
}
