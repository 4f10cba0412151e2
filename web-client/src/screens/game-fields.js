// The choice of a game, with that game's own options under it.
import { findGame, GAMES, gameName, loadGame } from "../games/registry.js";
import { choice } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { addStrings, errorText, t } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";

/** @typedef {import("../net/types.js").Options} Options */

addStrings({ "field.game": ["Game", "게임"] });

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
  const items = GAMES.map(({ id }) => ({ value: id, label: [icon(id), gameName(id)] }));
  const games = choice(t("field.game"), "game", items, initial.game, (id) => {
    form = open(id);
    form.catch((error) => fill(slot, h("p", { class: "problem" }, errorText(error))));
  });

  /** @param {string} id */
  async function open(id) {
    const client = await loadGame(id);
    const kept = id === initial.game ? initial.options : undefined;
    const usual = together ? findGame(id)?.together : asRound?.(id);
    const fields = client.optionsForm(kept ?? usual ?? {}, Boolean(asRound));
    if (games.value() === id) fill(slot, fields.element);
    return fields;
  }

  games.element.classList.add("game-choice");
  let form = open(initial.game);
  await form;
  return {
    elements: [games.element, slot],
    edited: () =>
      games.value() !== initial.game || [...slot.querySelectorAll("input, option")].some(isEdited),
    read: async () => ({ game: games.value(), options: (await form).read() }),
  };
}
