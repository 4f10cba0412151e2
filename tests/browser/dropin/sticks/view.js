export default function draw({ state, canMove, playing, move, h, t, seats, status }) {
  const take = (count) =>
    h("button", { disabled: !canMove, onclick: () => move("take", { count }) }, `Take ${count}`);
  async function onsubmit({ target }) {
    if (await move("say", { words: target.words.value })) target.reset();
  }
  const words = h("input", { name: "words", "aria-label": "Words" });
  return [
    seats(),
    h("h2", state.left),
    state.said && h("q", state.said),
    h("div", [1, 2, 3].map(take)),
    playing && h("form", { onsubmit }, words, h("button", t("say"))),
    status(),
  ];
}
