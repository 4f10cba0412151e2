// The 3D game picker. It stands over the plain links, which keep the keyboard and screen readers.
import { OrbitControls } from "../../../vendor/OrbitControls.js";
import * as THREE from "../../../vendor/three.module.js";
import { gameColor } from "../../games/registry.js";
import { h, reducedMotion } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { lettering } from "./lettering.js";
import { sky } from "./scenery.js";
import { toy } from "./toys.js";

addStrings({
  "portal.hint": ["Drag to orbit · scroll to zoom", "드래그로 회전 · 스크롤로 확대"],
});

/** Of the scene, as much as the picker's box shows. */
const VISIBLE_HEIGHT = 7;
const GROWN = 1.15;
const DISTANCE = 13;
const FIELD_OF_VIEW = THREE.MathUtils.radToDeg(2 * Math.atan(VISIBLE_HEIGHT / 2 / DISTANCE));
const DRAG_PX = 6;
const IDLE_FRAME_MS = 30;

/** @param {HTMLElement} link */
async function buildEntry(link) {
  const { game } = link.dataset;
  const color = game ? gameColor(game) : "#c3ccff";
  const word = lettering(link.textContent ?? "", color);
  const mascot = game ? await toy(game, color) : new THREE.Group();
  // The gaps between letters count as the word.
  const target = new THREE.Mesh(new THREE.BoxGeometry(1, 1.25, 0.4));
  target.visible = false;
  const group = new THREE.Group().add(word, mascot, target);
  return { link, group, word, mascot, target, y: 0, side: 1 };
}

/** @typedef {Awaited<ReturnType<typeof buildEntry>>} Entry */

/**
 * Stands an entry where its link lies.
 * @param {Entry} entry
 * @param {DOMRect} box The picker's.
 * @param {number} em In pixels.
 */
function place(entry, box, em) {
  const { link, group, word, mascot, target } = entry;
  const middle = (/** @type {Element | null} */ element) => {
    const { left, top, width, height } = (element ?? link).getBoundingClientRect();
    const x = left + width / 2 - (box.left + box.width / 2);
    return new THREE.Vector2(x, box.top + box.height / 2 - (top + height / 2)).divideScalar(em);
  };
  const { x, y } = middle(link);
  word.position.x = middle(link.querySelector("bdi")).x - x;
  mascot.position.x = middle(link.querySelector(".icon")).x - x;
  target.scale.x = link.offsetWidth / em;
  entry.side = Math.sign(mascot.position.x);
  entry.y = y;
  group.position.set(x, y, -entry.side * 0.2);
}

class Portal {
  #scene = new THREE.Scene();
  /** Its unit is the picker's em. */
  #words = new THREE.Group();
  #camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 0.5, 150);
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
    this.#scene.add(sky(), this.#words.add(...entries.map(({ group }) => group)));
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
    this.#picker.dataset.chosen = entry ? (entry.link.dataset.game ?? "+") : "";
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
    const em = Number.parseFloat(getComputedStyle(this.#picker).fontSize);
    for (const entry of this.#entries) place(entry, box, em);
    this.#words.scale.setScalar((VISIBLE_HEIGHT * em) / box.height);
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
 * @param {HTMLElement} picker As picker.js made it.
 * @param {AbortSignal} signal Closes it.
 */
export async function openPortal(picker, signal) {
  const entries = [];
  for (const link of /** @type {HTMLElement[]} */ ([...picker.children])) {
    // A word a task, so that a click on a plain link is never kept waiting.
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return;
    entries.push(await buildEntry(link));
  }
  if (signal.aborted) return;
  const portal = new Portal(picker, entries);
  signal.addEventListener("abort", () => portal.close());
}
