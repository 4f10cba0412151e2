// The toy beside a game's name in the portal: its own, or else a token that bears its icon.
import * as THREE from "../../../vendor/three.module.js";
import { findGame } from "../../games/registry.js";
import { iconFile, initialOf } from "../emblem.js";
import { imageShapes, letterShapes } from "./lettering.js";
import { part } from "./toy-parts.js";

const ICON_EMS = 0.68;

/** @param {string} id */
async function stamp(id) {
  const file = iconFile(id);
  if (!file) return letterShapes(initialOf(id)).scale(0.62, 0.62, 1);
  const image = Object.assign(new Image(), { src: file });
  await image.decode();
  return imageShapes(image).scale(ICON_EMS, ICON_EMS, 1);
}

/** @param {string} id @param {string} color */
async function token(id, color) {
  const disc = part(
    new THREE.CylinderGeometry(0.48, 0.48, 0.14, 40).rotateX(Math.PI / 2),
    "#2c2f7a",
  );
  const rim = part(new THREE.TorusGeometry(0.48, 0.045, 12, 40).scale(1, 1, 2), color);
  const face = await stamp(id).catch(console.warn);
  if (!face) return [disc, rim];
  // Flat and unlit, since thin lines would be lost in their own shade.
  const ink = new THREE.MeshBasicMaterial({ color });
  return [disc, rim, new THREE.Mesh(face.scale(1, 1, 0.05).translate(0, 0, 0.08), ink)];
}

/** @param {string} id @param {string} color */
export async function toy(id, color) {
  /** @type {import("./toy-parts.js").Toy | undefined} */
  const own = findGame(id)?.modules?.includes("toy")
    ? (await import(`../../games/${id}/toy.js`)).default
    : undefined;
  return new THREE.Group().add(...(own?.(color) ?? (await token(id, color))));
}
