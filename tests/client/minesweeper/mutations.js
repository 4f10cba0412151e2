// What the mutation tests of board files, replays and links share.
import assert from "node:assert/strict";

export function mutate(bytes, random) {
  const copy = [...bytes];
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const byte = random.pick([0, 1, 2, 100, 101, 254, 255, random.below(256)]);
    const at = random.below(copy.length + 1);
    random.pick([
      () => copy.splice(at, 1, byte),
      () => copy.splice(at, 1, copy[at] ^ (1 << random.below(8))),
      () => copy.splice(at, 0, byte),
      () => copy.splice(at, 0, ...copy.slice(at, at + 2)),
      () => copy.splice(at, 1 + random.below(4)),
      () => copy.splice(at),
    ])();
  }
  return Uint8Array.from(copy);
}

export function assertPlayable({ width, height, layout }) {
  assert.ok([width, height].every((side) => side >= 1 && side <= 100));
  assert.ok(layout.every(([x, y]) => x >= 0 && x < width && y >= 0 && y < height));
  assert.equal(new Set(layout.map(String)).size, layout.length);
  assert.ok(layout.length < width * height);
}

export const MUTATIONS = Number(process.env.MBF_MUTATIONS ?? 20_000);
