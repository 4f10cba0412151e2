// A link as a chat's fetcher sees it, and pictures to give and to look at.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { get } from "./http.js";
import { ROOT, temporaryFolder } from "./server.js";
import { until } from "./wait.js";

await initWasm(readFileSync(join(ROOT, "node_modules/@resvg/resvg-wasm/index_bg.wasm")));

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };

/** The page's `meta` tags by name, with its `html`. */
export async function tagsOf(server, query, options) {
  const { status, text } = await get(server, query, options);
  assert.equal(status, 200);
  const tags = [...text.matchAll(/<meta (?:name|property)="([^"]+)" content="([^"<>]*)">/g)];
  const plain = (content) => content.replace(/&#?\w+;/g, (entity) => ENTITIES[entity]);
  return { ...Object.fromEntries(tags.map(([, key, value]) => [key, plain(value)])), html: text };
}

/** Asks until the link has that title, since a store that is slow to answer is not waited for. */
export function previewTitled(server, query, title) {
  return until(async () => {
    const tags = await tagsOf(server, query);
    return tags["og:title"] === title && tags;
  }, `${query} to be titled "${title}"`);
}

const render = (width, height, content) =>
  new Resvg(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`,
  ).render();

/** A PNG file of that SVG content. */
export function logoFile(t, width, height, content) {
  const path = join(temporaryFolder(t), "logo.png");
  writeFileSync(path, render(width, height, content).asPng());
  return path;
}

/** Decodes a PNG: `{width, height, at(x, y)}`, where a pixel is "rrggbbaa". */
export function decode(png) {
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const image = `<image href="data:image/png;base64,${png.toString("base64")}"/>`;
  const pixels = Buffer.from(render(width, height, image).pixels);
  const at = (x, y) => pixels.toString("hex", 4 * (y * width + x), 4 * (y * width + x + 1));
  return { width, height, at };
}
