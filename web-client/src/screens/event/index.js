// An event's page, and the form that sets one up.

/** @type {import("../types.js").Mount} */
export function mount() {
  throw { code: "no_such_page" };
}
