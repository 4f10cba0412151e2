// Draws the pictures of link previews, and the logo of a site that has none. The server lays the
// logo over them (server/api/branding/design.c). They have no text, and so need no font.
import { readFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { gatherScenes } from "./scenes.js";
import { sky } from "./sky.js";

/**
 * @param {string} name
 * @param {string} svg
 * @param {number} width
 * @returns {import("../client-files.js").File}
 */
function render(name, svg, width) {
  const image = new Resvg(svg, { fitTo: { mode: "width", value: width } }).render();
  return { path: `art/${name}.png`, bytes: Buffer.from(image.asPng()) };
}

export async function drawPictures() {
  await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const scenes = Object.entries(await gatherScenes());
  return [
    render("logo", readFileSync("web-client/icon.svg", "utf8"), 512),
    render("sky", sky(""), 1200),
    ...scenes.map(([name, scene]) => render(`scenes/${name}`, sky(scene), 1200)),
  ];
}
