// The paddle: a plywood blade, sponge and rubber on both sides, a flared handle, and the counter.
import * as THREE from "../../../vendor/three.module.js";
import { HALF_WIDTH } from "./rally.js";

const HALF_LENGTH = 1.85;
const FACE_PX = 256;
/** The handle points at the player's right hand. */
const TURN = 0.5;

/** The head's outline, cut off at `to` on the way to the handle. @param {number} to @param {number} grow */
function head(to, grow) {
  const cut = Math.asin(to / HALF_LENGTH);
  const [width, length] = [HALF_WIDTH + grow, HALF_LENGTH + grow];
  return new THREE.Shape().absellipse(0, 0, width, length, -cut, Math.PI + cut);
}

function blade() {
  const shape = head(1.5, 0.03);
  shape.quadraticCurveTo(-0.36, -1.85, -0.33, -2.5).lineTo(0.33, -2.5);
  const start = shape.getPoint(0);
  return shape.quadraticCurveTo(0.36, -1.85, start.x, start.y);
}

/** @param {number} half Its half-width at the neck. */
const handle = (half) =>
  new THREE.Shape()
    .moveTo(-half, -1.7)
    .quadraticCurveTo(-half * 0.7, -2.9, -half * 1.45, -3.9)
    .quadraticCurveTo(0, -4.02, half * 1.45, -3.9)
    .quadraticCurveTo(half * 0.7, -2.9, half, -1.7);

/**
 * A shape laid flat, from `top` downward.
 * @param {THREE.Shape} shape
 * @param {{top: number, depth: number, color: string, bevel?: number}} layer
 */
function slab(shape, { top, depth, color, bevel = 0 }) {
  const rounding = { bevelEnabled: bevel > 0, bevelSize: bevel, bevelThickness: bevel };
  const geometry = new THREE.ExtrudeGeometry(shape, { depth, curveSegments: 24, ...rounding });
  geometry.rotateX(-Math.PI / 2).translate(0, top - depth - bevel, 0);
  const material = new THREE.MeshPhongMaterial({ color, shininess: 24, specular: "#2a2222" });
  return Object.assign(new THREE.Mesh(geometry, material), {
    castShadow: true,
    receiveShadow: true,
  });
}

export class Paddle {
  /** Its origin is the middle of the upper face. */
  group = new THREE.Group();
  #canvas = Object.assign(document.createElement("canvas"), { width: FACE_PX, height: FACE_PX });
  #texture = new THREE.CanvasTexture(this.#canvas);
  #count = -1;

  constructor() {
    const body = new THREE.Group().add(
      slab(head(1.45, 0), { top: 0, depth: 0.06, color: "#dc2340" }),
      slab(head(1.45, 0), { top: -0.06, depth: 0.04, color: "#ffb259" }),
      slab(blade(), { top: -0.1, depth: 0.14, color: "#ecc795" }),
      slab(head(1.45, 0), { top: -0.24, depth: 0.08, color: "#1b1b22" }),
      slab(handle(0.2), { top: 0.12, depth: 0.22, bevel: 0.17, color: "#b9743c" }),
      slab(handle(0.06), { top: 0.13, depth: 0.02, color: "#28306b" }),
    );
    body.rotation.y = TURN;
    this.#texture.colorSpace = THREE.SRGBColorSpace;
    this.#texture.anisotropy = 4;
    // Drawn long, since the camera sees the face at a slant.
    const counter = new THREE.Mesh(
      new THREE.PlaneGeometry(2.5, 3.3).rotateX(-Math.PI / 2).translate(0, 0.02, -0.1),
      new THREE.MeshLambertMaterial({ map: this.#texture, transparent: true }),
    );
    this.group.add(body, counter);
  }

  /** @param {number} count */
  show(count) {
    const pen = this.#canvas.getContext("2d");
    if (!pen || count === this.#count) return;
    this.#count = count;
    pen.clearRect(0, 0, FACE_PX, FACE_PX);
    Object.assign(pen, { font: "800 190px sans-serif", textAlign: "center", fillStyle: "#fff" });
    pen.fillText(String(count), FACE_PX / 2, FACE_PX / 2 + 68, FACE_PX * 0.9);
    this.#texture.needsUpdate = true;
  }
}
