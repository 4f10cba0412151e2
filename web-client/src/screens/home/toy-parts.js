// What a game's `toy.js` builds with.
import * as THREE from "../../../vendor/three.module.js";

/** @typedef {(color: string) => THREE.Mesh[]} Toy About one unit across. */

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {string} color
 * @param {number[]} [position]
 */
export function part(geometry, color, position = [0, 0, 0]) {
  const material = new THREE.MeshPhongMaterial({ color, specular: "#666", shininess: 60 });
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.fromArray(position);
  return mesh;
}

/** @param {number} radius */
export const ball = (radius) => new THREE.SphereGeometry(radius, 24, 16);
