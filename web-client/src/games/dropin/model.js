// A drop-in's state, which each diff replaces field by field. No DOM.

const ENVELOPE = ["type", "seq", "by", "at", "step"];

/** @param {Record<string, any>} diff */
export const fieldsOf = (diff) => Object.keys(diff).filter((field) => !ENVELOPE.includes(field));

export class DropInModel {
  /** @param {Record<string, any>} state */
  constructor(state) {
    this.state = state;
  }

  /** The state before it is left as it was. @param {Record<string, any>} diff */
  apply(diff) {
    const changes = fieldsOf(diff).map((field) => [field, diff[field]]);
    this.state = { ...this.state, ...Object.fromEntries(changes) };
  }
}

/** @param {Record<string, any>} state @returns {number[] | null} Null if anyone may move. */
export function seatsToMove({ to_move: toMove }) {
  if (typeof toMove === "number") return [toMove];
  return Array.isArray(toMove) ? toMove : null;
}
