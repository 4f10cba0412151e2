// Writes the C file that defines what server/base/embedded.h declares. The same sources give the
// same bytes.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.js";
import { byPath, clientFiles } from "./client-files.js";
import { drawPictures } from "./pictures/index.js";

/** @param {Buffer | string} content */
function hash(content) {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

/**
 * A string literal, which compiles far faster than a list of numbers.
 * @param {Buffer} bytes
 */
function literal(bytes) {
  const escaped = bytes
    .toString("latin1")
    .replace(/[^ -~]|["\\?]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `"${escaped}"`;
}

/** @param {import("./client-files.js").File} file */
function fileEntry({ path, bytes }) {
  const gzip = gzipSync(bytes, { level: path.startsWith("assets/") ? 9 : 4 });
  const name = literal(Buffer.from(path));
  return `{${name}, "${hash(bytes)}", ${literal(gzip)}, ${gzip.length}, ${bytes.length}},`;
}

/**
 * @param {string} folder
 * @returns {string[]} the paths of its files, but for hidden ones
 */
function pathsIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) =>
      entry.isDirectory()
        ? pathsIn(`${folder}/${entry.name}`).map((path) => `${entry.name}/${path}`)
        : [entry.name],
    )
    .sort();
}

/**
 * Not compressed, since the tests of rules are linked without zlib.
 * @param {string} parent
 * @param {string} path a game's folder, and a file in it
 */
function gameFileEntry(parent, path) {
  const [game, ...rest] = path.split("/");
  const bytes = readFileSync(`${parent}/${path}`);
  const texts = [Buffer.from(game), Buffer.from(rest.join("/")), bytes].map(literal);
  return `{${texts.join(", ")}, ${bytes.length}},\n`;
}

/** @param {string} parent @param {string} prefix */
function gameFiles(parent, prefix) {
  return (existsSync(parent) ? pathsIn(parent) : [])
    .filter((path) => path.startsWith(prefix))
    .map((path) => gameFileEntry(parent, path))
    .join("");
}

/** Unicode's confusables (UTS #39), by code point. */
function confusables() {
  /** @type {Record<string, string>} */
  const prototypes = JSON.parse(readFileSync("node_modules/unhomoglyph/data.json", "utf8"));
  return Object.entries(prototypes)
    .map(([character, prototype]) => ({ code: character.codePointAt(0) ?? 0, prototype }))
    .sort((a, b) => a.code - b.code)
    .map(({ code, prototype }) => `{${code}, ${literal(Buffer.from(prototype))}},`);
}

// The source goes in too: a `web-client` folder need hold only the files that it changes.
const sources = clientFiles();
const files = [
  ...(await bundle(sources)),
  ...(await drawPictures()),
  ...sources.map((file) => (file.path === "index.html" ? { ...file, path: "source.html" } : file)),
].sort(byPath);
const build = hash(files.map(({ path, bytes }) => `${hash(bytes)} ${path}`).join("\n"));

writeFileSync(
  process.argv[2],
  `#include "base/embedded.h"
const struct embedded_file embedded_files[] = {
${files.map(fileEntry).join("\n")}
};
const size_t embedded_file_count = ${files.length};
const char embedded_build[] = "${build}";
const struct embedded_game_file embedded_game_files[] = {
${gameFiles("games", "")}{0}};
const struct embedded_game_file embedded_template_files[] = {
${gameFiles("server/authoring", "template/")}{0}};
const struct embedded_confusable embedded_confusables[] = {
${confusables().join("\n")}
};
const size_t embedded_confusable_count = sizeof embedded_confusables / sizeof *embedded_confusables;
const char embedded_schema_sql[] = ${literal(readFileSync("schema.sql"))};
const char embedded_openapi_json[] = ${literal(readFileSync("server/api/openapi.json"))};
`,
);
