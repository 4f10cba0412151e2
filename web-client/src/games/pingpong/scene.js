// Draws a pose in three.js.
import * as THREE from "../../../vendor/three.module.js";
import { reducedMotion } from "../../ui/dom.js";
import { backdrop } from "./backdrop.js";
import { DISTANCE, framing, PITCH } from "./camera.js";
import { Paddle } from "./paddle.js";
import { BALL_RADIUS, tiltSine } from "./rally.js";

/** @typedef {import("./rally.js").Vector} Vector */

const RIPPLE_MS = 320;
const TRAIL_LENGTH = 7;
const SLOW_FRAME_MS = 45;
const SLOW_FRAMES = 6;
const MIN_PIXEL_RATIO = 0.6;

/** @param {THREE.BufferGeometry} geometry @param {number} opacity */
function glow(geometry, opacity) {
  const look = { color: "#ffe2a8", transparent: true, depthWrite: false, opacity };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
}

export class Scene {
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(30, 1, 10, 100);
  #paddle = new Paddle();
  #ball = new THREE.Mesh(
    new THREE.SphereGeometry(BALL_RADIUS, 28, 18),
    new THREE.MeshPhongMaterial({ color: "#ffb13d", emissive: "#7a3c00", shininess: 40 }),
  );
  #trail = Array.from({ length: TRAIL_LENGTH }, (_, i) =>
    glow(new THREE.CircleGeometry(0.42 - i * 0.045, 16).rotateX(-PITCH), 0.16 - i * 0.02),
  );
  #ripple = glow(new THREE.RingGeometry(0.86, 1, 40).rotateX(-Math.PI / 2), 0);
  #impact = { at: -Infinity, strength: 0 };
  #calm = reducedMotion();
  #pace = { drawnAt: 0, slowFrames: 0 };
  #picture = "";
  #renderer;

  /** Throws without WebGL. @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.shadowMap.enabled = true;
    this.#ball.castShadow = true;
    this.#scene.fog = new THREE.Fog("#0e1538", 38, 70);
    this.#scene.add(...backdrop(), this.#paddle.group, this.#ball, this.#ripple);
    if (!this.#calm) this.#scene.add(...this.#trail);
    canvas.addEventListener("webglcontextrestored", () => {
      this.#picture = "";
    });
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (!width || !height) return;
    const { halfHeight, centreY } = framing(width / height);
    const camera = this.#camera;
    camera.aspect = width / height;
    camera.fov = THREE.MathUtils.radToDeg(2 * Math.atan(halfHeight / DISTANCE));
    camera.position.set(0, centreY + DISTANCE * Math.sin(PITCH), DISTANCE * Math.cos(PITCH));
    camera.lookAt(0, centreY, 0);
    camera.updateProjectionMatrix();
    this.#renderer.setSize(width, height, false);
    this.#picture = "";
  }

  /** @param {Vector} ball @param {number} strength From 0 to 1. @param {number} now */
  strike(ball, strength, now) {
    if (this.#calm) return;
    this.#impact = { at: now, strength };
    this.#ripple.position.set(ball.x, ball.y - BALL_RADIUS + 0.1, 0);
  }

  /** @param {{ball: Vector, paddle: Vector}} pose @param {number} hits @param {number} now */
  draw({ ball, paddle }, hits, now) {
    const age = THREE.MathUtils.clamp((now - this.#impact.at) / RIPPLE_MS, 0, 1);
    const tail = this.#trail[TRAIL_LENGTH - 1].position;
    const picture = [ball.x, ball.y, paddle.x, paddle.y, hits, age, tail.x, tail.y].join();
    if (picture === this.#picture) {
      this.#pace.drawnAt = 0;
      return;
    }
    this.#picture = picture;
    this.#keepPace();
    const { strength } = this.#impact;
    const recoil = Math.sin(age * Math.PI) * (1 - age) * strength * 0.45;
    this.#paddle.show(hits);
    this.#paddle.group.position.set(paddle.x, paddle.y - recoil, 0);
    this.#paddle.group.rotation.z = Math.asin(tiltSine(paddle));
    this.#ripple.rotation.z = this.#paddle.group.rotation.z;
    this.#ripple.scale.setScalar(0.5 + age * (1 + 2 * strength));
    this.#ripple.material.opacity = 0.7 * (1 - age);
    this.#moveBall(ball);
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** @param {Vector} place */
  #moveBall({ x, y }) {
    const last = this.#ball.position.clone();
    const jumped = last.distanceTo(this.#ball.position.set(x, y, 0)) > 1;
    const places = [last, ...this.#trail.map(({ position }) => position.clone())];
    this.#trail.forEach(({ position }, i) => {
      position.copy(jumped ? this.#ball.position : places[i]);
    });
  }

  /** A weak GPU gets fewer pixels rather than fewer frames. This is real time, even in a replay. */
  #keepPace() {
    const { drawnAt, slowFrames } = this.#pace;
    const now = performance.now();
    const slow = drawnAt > 0 && now - drawnAt > SLOW_FRAME_MS;
    this.#pace = { drawnAt: now, slowFrames: slow ? slowFrames + 1 : 0 };
    const ratio = this.#renderer.getPixelRatio();
    if (this.#pace.slowFrames < SLOW_FRAMES || ratio <= MIN_PIXEL_RATIO) return;
    this.#pace.slowFrames = 0;
    this.#renderer.setPixelRatio(Math.max(MIN_PIXEL_RATIO, ratio * 0.75));
  }

  destroy() {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}
