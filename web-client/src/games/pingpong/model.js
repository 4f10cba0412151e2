/**
 * @typedef {import("./rally.js").Rally & {served: boolean, played: boolean, behind: boolean,
 *   left: boolean, starts_in_ms: number, resumed_at_ms: number | null}} State
 */

/** What has cost a ball its rank, as its result will say. @param {State} state */
export function lostRank({ resumed_at_ms: resumedAt, behind, left }) {
  if (resumedAt !== null) return "interrupted";
  if (behind) return "behind";
  return left ? "left" : null;
}

/** The match as the server last told it. */
export class PingPongModel {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Partial<State> & {path?: number[]}} diff */
  apply(diff) {
    const known = Object.entries(diff).filter(([name]) => name in this.state);
    this.state = { ...this.state, ...Object.fromEntries(known) };
    if (diff.path) this.state.starts_in_ms = 0;
  }
}
