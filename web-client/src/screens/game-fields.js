// The choice of a game, with that game's own options under it.
import { findGame, loadGame, loadGames } from "../games/registry.js";
import { fill, h } from "../ui/dom.js";
import { errorText } from "../ui/i18n.js";
import { gameChoice } from "./game-choice.js";

/** @typedef {import("../net/types.js").Options} Options */

/** Whether a control in use differs from how it was drawn. @param {Element} control */
function isEdited(control) {
  if (control instanceof HTMLOptionElement) return control.selected !== control.defaultSelected;
  if (!(control instanceof HTMLInputElement) || control.disabled) return false;
  if (["checkbox", "radio"].includes(control.type))
    return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

/**
 * @param {{game: string, options?: Options}} initial
 * @param {boolean} together Whether another game starts from its options for several players.
 * @param {(game: string) => Options} [asRound] What it starts from instead, for an event's round.
 */
export async function gameFields(initial, together, asRound) {
  const slot = h("div");
  const ids = (await loadGames()).map(({ id }) => id);
  // A room or a round may have a game that the server no longer offers.
  const selected = ids.includes(initial.game) ? initial.game : ids[0];
  /** @param {string} id */
  const onchange = (id) => {
    form = open(id);
    form.catch((error) => fill(slot, h("p", { class: "problem" }, errorText(error))));
  };
  const games = gameChoice({ name: "game", ids, selected, onchange });

  /** @param {string} id */
  async function open(id) {
    const client = await loadGame(id);
    const kept = id === initial.game ? initial.options : undefined;
    const usual = together ? findGame(id)?.together : asRound?.(id);
    const fields = client.optionsForm(kept ?? usual ?? {}, Boolean(asRound));
    if (games.value() === id) fill(slot, fields.element);
    return fields;
  }

  let form = open(selected);
  await form;
  return {
    elements: [games.element, slot],
    edited: () =>
      games.value() !== initial.game || [...slot.querySelectorAll("input, option")].some(isEdited),
    read: async () => ({ game: games.value(), options: (await form).read() }),
  };
}
