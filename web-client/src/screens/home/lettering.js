// A word or an icon as a solid, one unit to the em.
import * as THREE from "../../../vendor/three.module.js";
import { traceOutlines } from "./outline.js";

const EM_PX = 120;
const MARGIN_PX = 16;

function blankCanvas() {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("no 2D canvas");
  return context;
}

/** @param {CanvasRenderingContext2D} context */
function readInk(context) {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height);
  const grey = Uint8Array.from({ length: width * height }, (_, i) => data[4 * i + 3]);
  // Browsers that resist fingerprinting answer with noise, or all white.
  if (grey.subarray(0, width).some((value) => value > 8)) throw new Error("canvas is unreadable");
  return { grey, width };
}

/** @param {import("./outline.js").Point[]} loop */
const inEms = (loop) => loop.map(([x, y]) => new THREE.Vector2(x / EM_PX, -y / EM_PX));

/** All that is drawn, with depth. @param {CanvasRenderingContext2D} context */
function extrude(context) {
  const { grey, width } = readInk(context);
  const shapes = traceOutlines(grey, width).map(({ outer, holes }) => {
    const shape = new THREE.Shape(inEms(outer));
    shape.holes.push(...holes.map((hole) => new THREE.Path(inEms(hole))));
    return shape;
  });
  const bevel = { bevelThickness: 0.03, bevelSize: 0.012, bevelSegments: 2 };
  return new THREE.ExtrudeGeometry(shapes, { depth: 0.3, ...bevel }).center();
}

/** @param {string} text */
export function letterShapes(text) {
  const context = blankCanvas();
  const font = `800 ${EM_PX}px ${getComputedStyle(document.body).fontFamily}`;
  context.font = font;
  const width = Math.ceil(context.measureText(text).width) + 2 * MARGIN_PX;
  const height = Math.ceil(1.6 * EM_PX);
  Object.assign(context.canvas, { width, height });
  Object.assign(context, { font, textBaseline: "middle" });
  context.fillText(text, MARGIN_PX, height / 2);
  return extrude(context);
}

/** @param {HTMLImageElement} image */
export function imageShapes(image) {
  const context = blankCanvas();
  const side = EM_PX + 2 * MARGIN_PX;
  Object.assign(context.canvas, { width: side, height: side });
  context.drawImage(image, MARGIN_PX, MARGIN_PX, EM_PX, EM_PX);
  return extrude(context);
}

/**
 * @param {string} text
 * @param {string} color
 */
export function lettering(text, color) {
  const face = new THREE.MeshPhongMaterial({ color, emissive: color, emissiveIntensity: 0.3 });
  const shade = new THREE.Color(color).lerp(new THREE.Color("#3a1d8f"), 0.8);
  const side = new THREE.MeshPhongMaterial({
    color: shade,
    emissive: shade,
    emissiveIntensity: 0.3,
  });
  return new THREE.Mesh(letterShapes(text), [face, side]);
}
