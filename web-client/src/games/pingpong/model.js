/** @typedef {import("./rally.js").Rally & {served: boolean, behind: boolean, starts_in_ms: number}} State */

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
