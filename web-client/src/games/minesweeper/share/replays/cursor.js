// Reads a replay's bytes in order, and never past their end.
import { BoardFault } from "../layout.js";

/** How much of a file is read. A board comes before the moves, which are nearly all of a replay. */
export const MOST_BYTES = 512 * 1024;

export class Cursor {
  /** @param {Uint8Array} bytes @param {number} [at] */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  /** The next `count` bytes, or as many as there are, without moving on. @param {number} count */
  peek(count) {
    return this.bytes.subarray(this.at, this.at + count);
  }

  /** @param {number} count @throws {BoardFault} */
  take(count) {
    const taken = this.peek(count);
    if (taken.length < count) throw this.endFault();
    this.at += count;
    return taken;
  }

  /** An unsigned big-endian number of `size` bytes. @param {number} size */
  number(size) {
    return this.take(size).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  /** Passes over strings that each end in a zero byte. @param {number} count */
  skipStrings(count) {
    for (let left = count; left > 0; left--) {
      const end = this.bytes.indexOf(0, this.at);
      if (end < 0) throw this.endFault();
      this.at = end + 1;
    }
  }

  endFault() {
    return this.bytes.length < MOST_BYTES
      ? new BoardFault("short", { bytes: this.bytes.length })
      : new BoardFault("far", { limit: MOST_BYTES / 1024 });
  }
}
