import assert from "node:assert/strict";
import test from "node:test";
import { lastView, saveView } from "../../web-client/src/games/minesweeper/board/last-view.js";
import { SKINS } from "../../web-client/src/games/minesweeper/board/skins.js";
import { about, controls } from "../../web-client/src/games/minesweeper/rules.js";
import {
  DEFAULTS,
  readSettings,
  storeSettings,
} from "../../web-client/src/games/minesweeper/settings/values.js";
import "../../web-client/src/games/minesweeper/strings.js";
import { setPlayer } from "../../web-client/src/net/session.js";
import { setLanguage } from "../../web-client/src/ui/i18n.js";
import { setPref } from "../../web-client/src/ui/prefs.js";

setLanguage("en");

test("a damaged setting falls back, and leaves the others as they were", () => {
  const own = { ...DEFAULTS, cellSize: 16, skin: "classic", holdMs: 200, restartKey: "é" };
  const damages = {
    cellSize: [15, 73, 20.5, -1, "20", [20]],
    skin: ["pink", "constructor", 1],
    chord: [true, ""],
    holdMs: [0, 1e9],
    restartKey: ["", "h", "R", "Tab", "Enter", "ArrowUp", "rr", "f", {}],
    flagMode: ["yes"],
  };
  for (const [name, values] of Object.entries(damages)) {
    for (const value of values) {
      storeSettings(own);
      assert.deepEqual(readSettings(), own);
      setPref(`mines.${name}`, value);
      assert.deepEqual(readSettings(), { ...own, [name]: DEFAULTS[name] }, `${name}: ${value}`);
    }
  }
});

test("the last view is given back only whole, and for a board of its size", () => {
  const framing = { width: 30, height: 16, transposed: false, size: 40, left: -5, top: 0 };
  saveView("m", framing);
  assert.deepEqual(lastView(framing), { match: "m", ...framing });
  assert.equal(lastView({ width: 16, height: 16 }), null);
  for (const damaged of [{ ...framing, left: "x" }, [], "text"]) {
    setPref("mines.view", damaged);
    assert.equal(lastView(framing), null);
  }
});

test("help follows the settings", () => {
  const help = () => Object.values(controls("solo")).join(" ");
  storeSettings(DEFAULTS);
  assert.match(help(), /Left opens, .*both chord.*Space opens, F flags.*C chords.*F2 restarts/);
  storeSettings({
    chord: "off",
    openOn: "press",
    keysAtMouse: true,
    markKey: "x",
    restartKey: "r",
  });
  assert.match(help(), /as it goes down.*X flags.*under the mouse.*R restarts/);
  assert.doesNotMatch(help(), /chord|F2/);
});

test("only someone with no account is told to log in for the daily", () => {
  for (const [player, told] of [
    [null, true],
    [{ guest: true }, true],
    [{ guest: false }, false],
  ]) {
    setPlayer(player);
    assert.equal(about("daily").includes("Log in first"), told);
  }
});

/** In linear RGB: full sight, then no L, M or S cones (Machado, Oliveira and Fernandes, 2009). */
const SIGHTS = [
  [1, 0, 0, 0, 1, 0, 0, 0, 1],
  [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
];
const TO_CONES = [0.412, 0.536, 0.051, 0.212, 0.681, 0.107, 0.088, 0.282, 0.63];
const TO_OKLAB = [0.21, 0.794, -0.004, 1.978, -2.429, 0.451, 0.026, 0.783, -0.809];

const times = (m, [r, g, b]) => [0, 3, 6].map((at) => m[at] * r + m[at + 1] * g + m[at + 2] * b);

function seenAs(colour, sight) {
  const linear = colour.match(/\w\w/g).map((hex) => (Number.parseInt(hex, 16) / 255) ** 2.2);
  const seen = times(sight, linear).map((part) => Math.min(1, Math.max(0, part)));
  return times(TO_OKLAB, times(TO_CONES, seen).map(Math.cbrt));
}

/** The distance in Oklab of the two that look most alike, to any sight. */
function nearest(colours) {
  const distances = SIGHTS.flatMap((sight) => {
    const seen = colours.map((colour) => seenAs(colour, sight));
    return seen.flatMap((a, i) =>
      seen.slice(0, i).map((b) => Math.hypot(...a.map((v, k) => v - b[k]))),
    );
  });
  return Math.min(...distances);
}

test("the colour-blind skin's numbers stay apart without any one kind of cone", () => {
  const { numbers, grounds } = SKINS.colourBlind;
  assert.ok(nearest([...numbers, grounds.open]) > 0.07, String(nearest(numbers)));
  assert.ok(nearest(numbers.slice(0, 4)) > 0.12);
  assert.ok(nearest(SKINS.night.numbers) < 0.03, "the measure must tell a skin that fails");
});
