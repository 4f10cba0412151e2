// Writes the C file that defines what server/base/embedded.h declares. The same sources give the
// same bytes.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const CLIENT = "web-client";
const VENDOR = {
  "vendor/three.module.js": "three/build/three.module.js",
  "vendor/three.core.js": "three/build/three.core.js",
  "vendor/OrbitControls.js": "three/examples/jsm/controls/OrbitControls.js",
  "vendor/qrcode.js": "qrcode-generator/dist/qrcode.mjs",
};

/**
 * Every file that a browser may ask for: neither hidden files nor type declarations.
 * @param {string} prefix
 * @returns {{path: string, bytes: Buffer}[]}
 */
function clientFiles(prefix) {
  return readdirSync(`${CLIENT}/${prefix}`, { withFileTypes: true })
    .filter(({ name }) => !/^\.|\.ts$|~$/.test(name))
    .flatMap((entry) => {
      const path = prefix + entry.name;
      if (entry.isDirectory()) return clientFiles(`${path}/`);
      return [{ path, bytes: readFileSync(`${CLIENT}/${path}`) }];
    });
}

/** Addons import the bare name "three". That needs an inline import map, which our CSP forbids. */
function vendorFiles() {
  return Object.entries(VENDOR).map(([path, source]) => {
    const text = readFileSync(`node_modules/${source}`, "utf8");
    const linked = text.replace(/^\} from 'three';$/m, "} from './three.module.js';");
    return { path, bytes: Buffer.from(linked) };
  });
}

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

/** @param {{path: string, bytes: Buffer}} file */
function fileEntry({ path, bytes }) {
  const gzip = gzipSync(bytes, { level: 9 });
  const name = literal(Buffer.from(path));
  return `{${name}, "${hash(bytes)}", ${literal(gzip)}, ${gzip.length}, ${bytes.length}},`;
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

const files = [...clientFiles(""), ...vendorFiles()].sort((a, b) =>
  Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)),
);
const build = hash(files.map(({ path, bytes }) => `${hash(bytes)} ${path}`).join("\n"));

writeFileSync(
  process.argv[2],
  `#include "base/embedded.h"
const struct embedded_file embedded_files[] = {
${files.map(fileEntry).join("\n")}
};
const size_t embedded_file_count = ${files.length};
const char embedded_build[] = "${build}";
const struct embedded_confusable embedded_confusables[] = {
${confusables().join("\n")}
};
const size_t embedded_confusable_count = sizeof embedded_confusables / sizeof *embedded_confusables;
const char embedded_schema_sql[] = ${literal(readFileSync("schema.sql"))};
const char embedded_openapi_json[] = ${literal(readFileSync("server/api/openapi.json"))};
`,
);
