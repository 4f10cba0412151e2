/** @param {any} kit */
export default function draw({ state, h }) {
  return h("pre", {}, JSON.stringify(state, null, 1));
}
