import assert from "node:assert/strict";
import { test } from "node:test";
import { placeRooms } from "../../web-client/src/screens/home/open-rooms.js";
import { standings } from "../../web-client/src/screens/room/standings.js";
import { WakeLock } from "../../web-client/src/screens/room/wake-lock.js";
import { leadersAndOwn } from "../../web-client/src/ui/leaders.js";

test("before the first point nobody has a rank, and seats come before the line and the watchers", () => {
  const rows = standings([
    { id: "watches", seat: null, watching: true },
    { id: "second", seat: null, place: 2 },
    { id: "first", seat: null, place: 1 },
    { id: "sits", seat: 0 },
  ]);
  assert.deepEqual(
    rows.map(({ player, rank }) => `${player.id} ${rank}`),
    ["sits null", "first null", "second null", "watches null"],
  );
});

test("a short ranking keeps one's own row", () => {
  assert.deepEqual(leadersAndOwn([..."abcde"], "e", 3), [..."abe"]);
  assert.deepEqual(leadersAndOwn([..."abcde"], "b", 3), [..."abc"]);
  assert.deepEqual(leadersAndOwn([..."abcde"], undefined, 3), [..."abc"]);
});

test("a room on home keeps its place, and the fullest other one takes a place that is free", () => {
  const rooms = [..."abcd"].map((code, players) => ({ code, players }));
  const place = (shown) => placeRooms(shown, rooms, 3).map(({ code }) => code);
  assert.deepEqual(place([]), [..."dcb"]);
  assert.deepEqual(place(["a", "gone", "b"]), [..."adb"]);
});

test("the screen may sleep after ten minutes with no move, and wakes with the next", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let held = 0;
  const request = async () => {
    held++;
    return { release: () => held-- };
  };
  globalThis.document = new EventTarget();
  Object.defineProperty(globalThis, "navigator", { value: { wakeLock: { request } } });
  const heldAfter = async (minutes) => {
    t.mock.timers.tick(minutes * 60_000);
    await new Promise(setImmediate);
    return held;
  };
  const lock = new WakeLock();
  for (let move = 0; move < 2; move++) {
    lock.keep(true);
    assert.equal(await heldAfter(9), 1);
  }
  assert.equal(await heldAfter(1), 0);
  lock.keep(true);
  assert.equal(await heldAfter(0), 1);
  lock.destroy();
  assert.equal(await heldAfter(0), 0);
});
