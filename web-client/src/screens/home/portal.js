// The 3D game picker. It stands over the plain links, which keep the keyboard and screen readers.
import { OrbitControls } from "../../../vendor/OrbitControls.js";
import * as THREE from "../../../vendor/three.module.js";
import { findGame } from "../../games/registry.js";
import { h, reducedMotion } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { lettering } from "./lettering.js";
import { sky, toy } from "./scenery.js";

addStrings({
  "portal.hint": ["Drag to orbit · scroll to zoom", "드래그로 회전 · 스크롤로 확대"],
});

const ROW_HEIGHT = 1.5;
const TOY_WIDTH = 1.4;
const GROWN = 1.2;
const DISTANCE = 13;
const DRAG_PX = 6;
const IDLE_FRAME_MS = 30;

/** @param {HTMLAnchorElement} link @param {number} index @param {number} count */
function buildEntry(link, index, count) {
  const game = link.dataset.game ?? "";
  const color = findGame(game)?.color ?? "#fff";
  const word = lettering(link.textContent ?? "", color);
  const width = new THREE.Box3().setFromObject(word).getSize(new THREE.Vector3()).x + TOY_WIDTH;
  const side = index % 2 ? 1 : -1;
  const mascot = toy(game, color);
  word.position.x = (-side * TOY_WIDTH) / 2;
  mascot.position.x = side * (width / 2 - 0.55);
  // The gaps between letters count as the word.
  const target = new THREE.Mesh(new THREE.BoxGeometry(width, 1.25, 0.4));
  target.visible = false;
  const group = new THREE.Group().add(word, mascot, target);
  const y = ((count - 1) / 2 - index) * ROW_HEIGHT;
  group.position.set(side * 0.3, y, -side * 0.3);
  return { link, group, mascot, target, width, y, side };
}

/** @typedef {ReturnType<typeof buildEntry>} Entry */

class Portal {
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(30, 1, 0.5, 150);
  #renderer = new THREE.WebGLRenderer({
    alpha: true,
    antialias: true,
    powerPreference: "low-power",
  });
  #hint = h("small", { class: "portal-hint" }, t("portal.hint"));
  #observer = new ResizeObserver(() => this.#resize());
  #lifetime = new AbortController();
  /** @type {Entry | undefined} */
  #chosen;
  #changed = true;
  #drawnAt = 0;
  #picker;
  #entries;
  #controls;

  /** @param {HTMLElement} picker @param {Entry[]} entries */
  constructor(picker, entries) {
    this.#picker = picker;
    this.#entries = entries;
    this.#scene.add(sky(), ...entries.map(({ group }) => group));
    this.#camera.position.set(-0.2, -0.07, 1).setLength(DISTANCE);
    this.#controls = Object.assign(new OrbitControls(this.#camera, picker), {
      enablePan: false,
      enableDamping: !reducedMotion(),
      rotateSpeed: 0.5,
      minDistance: DISTANCE * 0.7,
      maxDistance: DISTANCE * 1.7,
      // Far enough round to see the depth, never so far that the words read backwards.
      minAzimuthAngle: -1.1,
      maxAzimuthAngle: 1.1,
      minPolarAngle: 0.9,
      maxPolarAngle: 2.2,
    });
    this.#controls.addEventListener("change", () => {
      this.#changed = true;
    });
    picker.style.touchAction = "pan-y";
    picker.dataset.portal = "on";
    picker.append(this.#hint);
    const canvas = this.#renderer.domElement;
    canvas.className = "portal";
    canvas.setAttribute("aria-hidden", "true");
    picker.before(canvas);
    this.#listen();
    this.#observer.observe(canvas);
    this.#resize();
    this.#renderer.setAnimationLoop((now) => this.#frame(now));
  }

  close() {
    if (this.#lifetime.signal.aborted) return;
    this.#lifetime.abort();
    this.#observer.disconnect();
    this.#controls.dispose();
    this.#renderer.setAnimationLoop(null);
    this.#renderer.dispose();
    if (!this.#renderer.getContext().isContextLost()) this.#renderer.forceContextLoss();
    this.#renderer.domElement.remove();
    this.#hint.remove();
    this.#picker.dataset.portal = "off";
  }

  #listen() {
    const picker = this.#picker;
    const options = { signal: this.#lifetime.signal };
    /** @type {PointerEvent | null} */
    let press = null;
    /** @param {PointerEvent} event */
    const down = (event) => {
      press = event.isPrimary && event.button === 0 ? event : null;
      this.#choose(this.#entryAt(event));
    };
    /** @param {PointerEvent} event */
    const up = (event) => {
      const moved =
        press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (moved !== null && moved < DRAG_PX) this.#chosen?.link.click();
      press = null;
    };
    /** @param {PointerEvent} event */
    const hover = (event) => event.buttons || this.#choose(this.#entryAt(event));
    /** @param {FocusEvent} event */
    const focus = ({ target }) => this.#choose(this.#entries.find(({ link }) => link === target));
    picker.addEventListener("pointerdown", down, options);
    picker.addEventListener("pointerup", up, options);
    picker.addEventListener("pointermove", hover, options);
    picker.addEventListener("focusin", focus, options);
    for (const type of ["pointerleave", "focusout"]) {
      picker.addEventListener(type, () => this.#choose(undefined), options);
    }
    this.#renderer.domElement.addEventListener("webglcontextlost", () => this.close(), options);
  }

  /** @param {Entry | undefined} entry */
  #choose(entry) {
    this.#chosen = entry;
    this.#picker.dataset.chosen = entry?.link.dataset.game ?? "";
  }

  /** @param {PointerEvent} event */
  #entryAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect();
    const point = new THREE.Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const ray = new THREE.Raycaster();
    ray.setFromCamera(point, this.#camera);
    const [hit] = ray.intersectObjects(this.#entries.map(({ target }) => target));
    return this.#entries.find(({ target }) => target === hit?.object);
  }

  /** The canvas is larger than the picker's box. The words are fitted to the box. */
  #resize() {
    const canvas = this.#renderer.domElement.getBoundingClientRect();
    const box = this.#picker.getBoundingClientRect();
    if (!box.width || !box.height) return;
    const widest = Math.max(...this.#entries.map(({ width }) => width));
    const tall = (this.#entries.length + 0.5) * ROW_HEIGHT;
    const visible = Math.max(tall, (widest * GROWN * box.height) / box.width);
    this.#camera.fov = THREE.MathUtils.radToDeg(2 * Math.atan(visible / 2 / DISTANCE));
    const [x, y] = [canvas.left - box.left, canvas.top - box.top];
    this.#camera.setViewOffset(box.width, box.height, x, y, canvas.width, canvas.height);
    this.#renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.#renderer.setSize(canvas.width, canvas.height, false);
    this.#changed = true;
  }

  /** @param {number} now */
  #frame(now) {
    const still = reducedMotion();
    const seconds = still ? 0 : now / 1000;
    const ease = still ? 1 : 1 - Math.exp((this.#drawnAt - now) / 70);
    this.#controls.update();
    /** @param {Entry} entry */
    const shortfall = (entry) => (entry === this.#chosen ? GROWN : 1) - entry.group.scale.x;
    const busy = this.#changed || this.#entries.some((entry) => Math.abs(shortfall(entry)) > 0.002);
    if (!busy && (still || now - this.#drawnAt < IDLE_FRAME_MS)) return;
    this.#entries.forEach((entry, i) => {
      const { group, mascot, y, side } = entry;
      group.scale.addScalar(shortfall(entry) * ease);
      group.position.y = y + 0.06 * Math.sin(seconds * 0.9 + i * 1.7);
      group.rotation.set(0, 0.07 * Math.sin(seconds * 0.5 + i * 2.1), 0.03);
      mascot.rotation.set(0.15, 0.6 * Math.sin(seconds * 0.8 + i), -side * 0.4);
    });
    this.#renderer.render(this.#scene, this.#camera);
    this.#changed = false;
    this.#drawnAt = now;
  }
}

/**
 * @param {HTMLElement} picker Holds one link a game.
 * @param {AbortSignal} signal Closes it.
 */
export async function openPortal(picker, signal) {
  const links = [...picker.querySelectorAll("a")];
  const entries = [];
  for (const [index, link] of links.entries()) {
    // A word a task, so that a click on a plain link is never kept waiting.
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return;
    entries.push(buildEntry(link, index, links.length));
  }
  const portal = new Portal(picker, entries);
  signal.addEventListener("abort", () => portal.close());
}
