import { createHash } from "node:crypto";

/** The same numbers for the same seed, which may be any text. */
export function seededRandom(seed) {
  let state = createHash("sha256").update(String(seed)).digest().readUInt32LE();
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}
