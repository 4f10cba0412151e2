// What stands around the play: lights, and a table in the distance. The floor is the page's own.
import * as THREE from "../../../vendor/three.module.js";
import { FLOOR_Y } from "./rally.js";

/** @param {string} color @param {number[]} size @param {number[]} place @param {number} [opacity] */
function box(color, [width, height, depth], [x, y, z], opacity = 1) {
  const material = new THREE.MeshBasicMaterial({ color, opacity, transparent: opacity < 1 });
  return new THREE.Mesh(new THREE.BoxGeometry(width, height, depth).translate(x, y, z), material);
}

function table() {
  const line = "#7f9fdd";
  const sides = [-1, 1].flatMap((side) => [
    box(line, [0.16, 0.02, 30], [side * 8.4, 0.02, 0]),
    box(line, [16.9, 0.02, 0.22], [0, 0.02, side * 14.9]),
    box("#0a1030", [0.22, 1.9, 0.22], [side * 9.1, 0.75, 0]),
  ]);
  const group = new THREE.Group().add(
    box("#1d46a0", [17, 0.02, 30], [0, 0, 0]),
    box("#0d1d52", [17, 0.6, 30], [0, -0.33, 0]),
    box(line, [0.08, 0.02, 30], [0, 0.02, 0]),
    box("#070a1c", [18, 1.5, 0.02], [0, 0.8, 0], 0.5),
    box("#a9bdec", [18, 0.14, 0.06], [0, 1.6, 0]),
    ...sides,
  );
  group.position.set(0, FLOOR_Y, -13);
  return group;
}

/** Nearly overhead, so that the ball's shadow says where it will land. */
function lamp() {
  const light = new THREE.DirectionalLight("#fff4e2", 2.1);
  light.position.set(0, 20, 1.2);
  light.castShadow = true;
  light.shadow.mapSize.set(512, 256);
  light.shadow.normalBias = 0.08;
  light.shadow.radius = 2;
  Object.assign(light.shadow.camera, { left: -10, right: 10, top: 5, bottom: -5, far: 34 });
  return light;
}

export function backdrop() {
  const fill = new THREE.DirectionalLight("#dfe8ff", 1.2);
  fill.position.set(-6, 3, 12);
  const shadows = new THREE.Mesh(
    new THREE.PlaneGeometry(17, 7).rotateX(-Math.PI / 2).translate(0, FLOOR_Y + 0.06, -1.5),
    new THREE.ShadowMaterial({ opacity: 0.3 }),
  );
  shadows.receiveShadow = true;
  return [table(), shadows, lamp(), fill, new THREE.AmbientLight("#c9d2ff", 0.9)];
}
