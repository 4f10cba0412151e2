import assert from "node:assert/strict";
import test from "node:test";
import { Camera } from "../../web-client/src/games/minesweeper/board/camera.js";
import { moveFocus } from "../../web-client/src/games/minesweeper/input/keyboard.js";
import { LEFT, MIDDLE, Mouse, RIGHT } from "../../web-client/src/games/minesweeper/input/mouse.js";
import { Fingers } from "../../web-client/src/games/minesweeper/input/touch.js";
import { DEFAULTS, storeSettings } from "../../web-client/src/games/minesweeper/settings/values.js";

const BOTH = LEFT | RIGHT;
const MOUSE_CASES = {
  "left opens on release": [[LEFT, 0], ["open"]],
  "right marks once, on the press": [[RIGHT, RIGHT, 0], ["mark"]],
  "middle chords": [[MIDDLE, 0], ["chord"]],
  "both chord once, left released last": [[LEFT, BOTH, LEFT, 0], ["chord"]],
  "both chord once, right released last": [[LEFT, BOTH, RIGHT, 0], ["chord"]],
  "right then left flags and chords": [
    [RIGHT, BOTH, 0],
    ["mark", "chord"],
  ],
  "left taps under a held right chord again": [
    [BOTH, RIGHT, BOTH, RIGHT, 0],
    ["chord", "chord"],
  ],
};

for (const [name, [masks, expected]] of Object.entries(MOUSE_CASES)) {
  test(`mouse: ${name}, and leaves no cell pressed`, () => {
    const done = [];
    const presses = [];
    const mouse = new Mouse({
      open: () => done.push("open"),
      chord: () => done.push("chord"),
      mark: () => done.push("mark"),
      press: (index) => presses.push(index),
    });
    for (const buttons of masks) mouse.update(buttons, 5);
    assert.deepEqual(done, expected);
    assert.equal(presses.at(-1), -1);
  });
}

const SET_MOUSE_CASES = [
  [{}, [LEFT, 0], ["", "open either"]],
  [{ chord: "both" }, [LEFT, 0], ["", "open cell"]],
  [{ chord: "both" }, [LEFT, BOTH, RIGHT, 0], ["", "", "chord", ""]],
  [{ chord: "off" }, [MIDDLE, 0], ["", ""]],
  [{ chord: "off" }, [RIGHT, BOTH, LEFT, 0], ["mark", "", "", "open cell"]],
  [{ openOn: "press" }, [LEFT, LEFT, 0], ["open either", "", ""]],
  [{ openOn: "press", chord: "both" }, [RIGHT, BOTH, RIGHT, 0], ["mark", "chord", "", ""]],
];

test("mouse: each change of the buttons does what the settings say", () => {
  for (const [ways, masks, expected] of SET_MOUSE_CASES) {
    const done = [];
    const hands = {
      open: (_, reach) => done.push(`open ${reach}`),
      chord: () => done.push("chord"),
      mark: () => done.push("mark"),
      press() {},
    };
    const mouse = new Mouse(hands, { chord: "left", openOn: "release", ...ways });
    const steps = masks.map((buttons) => {
      mouse.update(buttons, 5);
      return done.splice(0).join();
    });
    assert.deepEqual(steps, expected, JSON.stringify([ways, masks]));
  }
});

function fingersRig() {
  const done = [];
  const record = (name) => (value) =>
    done.push(typeof value === "number" ? `${name} ${value}` : name);
  const names = ["tap", "hold", "pan", "zoom"];
  const gestures = Object.fromEntries(names.map((name) => [name, record(name)]));
  return { done, fingers: new Fingers({ ...gestures, press() {} }) };
}

test("touch: a shaky tap is a tap, and a drag is not", () => {
  const { done, fingers } = fingersRig();
  for (const x of [6, 30]) {
    fingers.start(1, { x: 0, y: 0 });
    fingers.move(1, { x, y: 0 });
    fingers.end(1);
  }
  assert.deepEqual(done, ["tap", "pan 30"]);
});

test("touch: a hold takes the time that the player set", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.after(() => storeSettings(DEFAULTS));
  storeSettings({ holdMs: 140 });
  const { done, fingers } = fingersRig();
  for (const ms of [139, 140]) {
    fingers.start(1, { x: 0, y: 0 });
    t.mock.timers.tick(ms);
    fingers.end(1);
  }
  assert.deepEqual(done, ["tap", "hold"]);
});

test("touch: a pinch zooms by the fingers' spread, and taps nothing", () => {
  const { done, fingers } = fingersRig();
  fingers.start(1, { x: 0, y: 0 });
  fingers.start(2, { x: 50, y: 0 });
  fingers.move(2, { x: 100, y: 0 });
  fingers.end(2);
  fingers.end(1);
  assert.deepEqual(done, ["pan 25", "zoom 2"]);
});

test("keys stop at the edges, and follow the screen when the board is turned", () => {
  const board = { width: 8, height: 4, transposed: false };
  assert.equal(moveFocus({ key: "ArrowRight" }, 7, board), 7);
  assert.equal(moveFocus({ key: "ArrowRight", shiftKey: true }, 8, board), 13);
  assert.equal(moveFocus({ key: "End", ctrlKey: true }, 0, board), 31);
  assert.equal(moveFocus({ key: "ArrowRight" }, 0, { ...board, transposed: true }), 8);
  assert.equal(moveFocus({ key: "a" }, 0, board), null);
});

const PHONE = { width: 1140, height: 1830, ratio: 3, touch: true, upright: true };
const LAPTOP = { width: 1250, height: 750, ratio: 1.25, touch: false };

function cameraOn(view, width, height) {
  const camera = new Camera();
  camera.setView(view);
  camera.setBoard(width, height);
  return camera;
}

test("an expert board stands upright on a phone, as wide as the screen", () => {
  const camera = cameraOn(PHONE, 32, 16);
  assert.deepEqual([camera.columns, camera.rows, camera.size], [16, 32, 69]);
  assert.equal(cameraOn(LAPTOP, 32, 16).transposed, false);
});

test("an intermediate board fits a narrow phone whole", () => {
  const camera = cameraOn({ ...PHONE, width: 1044 }, 16, 16);
  assert.deepEqual([camera.size, camera.showsAll], [63, true]);
});

test("the end card neither turns nor moves the board", () => {
  const camera = cameraOn(PHONE, 32, 16);
  camera.bringIntoView(0);
  const corner = camera.cellCorner(5);
  camera.setView({ ...PHONE, height: 900 });
  assert.deepEqual(camera.cellCorner(5), corner);
});

test("every cell of any board can be brought on screen and hit, at any zoom", () => {
  for (const view of [PHONE, LAPTOP]) {
    for (const [width, height] of [
      [1, 1],
      [8, 8],
      [32, 16],
      [100, 1],
      [3, 100],
      [100, 100],
    ]) {
      const camera = cameraOn(view, width, height);
      for (const factor of [1, 1.7, 50, 0.01]) {
        camera.zoom(factor, 300, 200);
        for (let index = width * height - 1; index >= 0; index -= 7) {
          camera.bringIntoView(index);
          const { x, y } = camera.cellCorner(index);
          assert.ok(x >= 0 && x + camera.size <= view.width && Number.isInteger(x));
          assert.ok(y >= 0 && y + camera.size <= view.height && Number.isInteger(y));
          assert.equal(camera.cellAt(x + 1, y + 1), index);
        }
      }
      assert.ok(camera.showsAll);
    }
  }
});

test("a slow pinch adds up, and keeps the cell under the fingers", () => {
  const camera = cameraOn(PHONE, 100, 100);
  const [size, cell] = [camera.size, camera.cellAt(200, 300)];
  for (let step = 0; step < 140; step++) camera.zoom(1.005, 200, 300);
  assert.equal(camera.size, 2 * size);
  assert.equal(camera.cellAt(200, 300), cell);
});

test("a chosen cell size holds on any board and through a resize, and zoom returns to it", () => {
  for (const [width, height] of [
    [8, 8],
    [100, 100],
  ]) {
    const camera = cameraOn(LAPTOP, 16, 16);
    camera.setCellSize(16);
    camera.setBoard(width, height);
    assert.equal(camera.size, 20);
    camera.setView({ ...LAPTOP, height: 600 });
    camera.setView({ ...LAPTOP, width: 900 });
    assert.equal(camera.size, 20);
    camera.zoom(0, 0, 0);
    if (camera.worthZooming) camera.toggleZoom();
    assert.equal(camera.size, 20);
    camera.setCellSize(0);
    assert.equal(camera.size, cameraOn({ ...LAPTOP, width: 900 }, width, height).size);
  }
});

test("from the whole board, however large its cells, the zoom button leads back to the chosen size", () => {
  const camera = cameraOn(LAPTOP, 30, 16);
  camera.setCellSize(48);
  camera.toggleZoom();
  assert.ok(camera.showsAll && camera.worthZooming);
  camera.toggleZoom();
  assert.equal(camera.size, 60);
});

test("another camera returns to the very same zoom and position", () => {
  for (const view of [PHONE, LAPTOP]) {
    for (const factor of [null, 0, 1.3, 2.1, 50]) {
      const [camera, next] = [cameraOn(view, 100, 60), cameraOn(view, 100, 60)];
      if (factor !== null) camera.zoom(factor, 300, 200);
      camera.pan(-77, 131);
      next.frame(JSON.parse(JSON.stringify(camera.framing)));
      assert.deepEqual([next.size, next.left, next.top], [camera.size, camera.left, camera.top]);
    }
  }
});
