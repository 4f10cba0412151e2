// One game of several: tiles while they are few, and a menu beyond that.
import { gameName } from "../games/registry.js";
import { choice, field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { addStrings, language, t } from "../ui/i18n.js";
import { gameIcon } from "./emblem.js";

addStrings({ "field.game": ["Game", "게임"] });

const MOST_TILES = 8;
/** A filter's are as wide as their names. */
const MOST_CHIPS = 6;

/** @typedef {{name: string, ids: string[], selected: string, onchange: (id: string) => void, any?: string}} Choice `any` labels a first choice of no game, whose value is "". */

/** @param {Choice} given */
function menu({ name, ids, selected, onchange, any }) {
  const items = ids
    .map((id) => [id, gameName(id)])
    .sort(([, a], [, b]) => a.localeCompare(b, language()));
  const options = [...(any ? [["", any]] : []), ...items].map(([value, label]) =>
    h("option", { value, selected: value === selected }, label),
  );
  const select = h("select", { name, "data-key": name }, options);
  select.addEventListener("change", () => onchange(select.value));
  const element = field(t("field.game"), select);
  element.classList.add("game-menu");
  return { element, value: () => select.value };
}

/** @param {Choice} given */
function tiles({ name, ids, selected, onchange, any }) {
  const items = ids.map((id) => ({
    value: id,
    label: [!any && gameIcon(id), h("bdi", null, gameName(id))],
  }));
  const all = [...(any ? [{ value: "", label: any }] : []), ...items];
  const made = choice(t("field.game"), name, all, selected, onchange);
  for (const radio of made.element.querySelectorAll("input"))
    radio.dataset.key = `${name}-${radio.value}`;
  if (!any) made.element.classList.add("game-choice");
  made.element.style.setProperty("--columns", ids.length === 5 || ids.length === 6 ? "3" : "4");
  return made;
}

/** It keeps the focus when it is drawn again. @param {Choice} given */
export const gameChoice = (given) =>
  given.ids.length > (given.any ? MOST_CHIPS : MOST_TILES) ? menu(given) : tiles(given);
