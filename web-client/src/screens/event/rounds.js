// A round in words, and the dialog that chooses one.
import { findGame, gameName, loadGame, loadGames } from "../../games/registry.js";
import { field } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { emblem } from "../emblem.js";
import { gameFields } from "../game-fields.js";
import { durationText } from "./time.js";

/** @typedef {{game: string, options: import("../../net/types.js").Options, limit_s?: number, solo?: boolean}} RoundChoice */

addStrings({
  "event.round.add": ["Add a round", "라운드 추가"],
  "event.limit.usual": ["3 min alone, 30 min at a table", "혼자 하는 게임은 3분, 그 밖에는 30분"],
  "event.limit.within": ["within {time}", "{time} 안에"],
});

export const MOST_ROUNDS = 20;
const LIMITS_S = [60, 120, 180, 300, 600, 900, 1800, 3600];
const USUAL_TABLE_LIMIT_S = 1800;

/** @type {Map<string, import("../../games/types.js").GameClient>} */
const clients = new Map();

/** Fetches the games that describe these rounds. One that fails goes by its name alone. @param {{game: string}[]} rounds */
export const learnGames = (rounds) =>
  Promise.allSettled(rounds.map(async ({ game }) => clients.set(game, await loadGame(game))));

/** @param {string} game */
export const knownGame = (game) => clients.get(game);

/** @param {RoundChoice} round */
function about({ game, options, limit_s: limit = USUAL_TABLE_LIMIT_S }) {
  const within =
    limit !== USUAL_TABLE_LIMIT_S && t("event.limit.within", { time: durationText(limit) });
  return [knownGame(game)?.describe(options), within].filter(Boolean).join(" · ");
}

/** The game's emblem, its name and its options. @param {RoundChoice} round @param {number} [number] */
export function roundLabel(round, number) {
  const name = `${number ? `${number}. ` : ""}${gameName(round.game)}`;
  const words = h("span", null, h("b", null, name), h("small", null, about(round)));
  return h("span", { class: "event-label" }, emblem(round.game), words);
}

/** What a round of this game starts from. @param {string} game */
export const usualOptions = (game) => Object.values(findGame(game)?.rounds ?? {})[0] ?? {};

/**
 * @param {string} title
 * @param {RoundChoice | null} round
 * @param {(round: RoundChoice) => unknown} take What it throws is shown in the dialog.
 */
export async function chooseRound(title, round, take) {
  const [{ id: featured }] = await loadGames();
  const initial = round ?? { game: featured, options: usualOptions(featured) };
  const fields = await gameFields(initial, false, usualOptions);
  const limits = LIMITS_S.map((value) =>
    h("option", { value, selected: value === round?.limit_s }, durationText(value)),
  );
  const usual = h("option", { value: "" }, t("event.limit.usual"));
  const limit = h("select", { name: "limit_s" }, usual, limits);
  const submit = async () => {
    const chosen = await fields.read();
    await learnGames([chosen]);
    return take({ ...chosen, limit_s: Number(limit.value) || undefined });
  };
  const label = round ? t("event.save") : title;
  openForm(title, label, submit, fields.elements, field(t("field.limit_s"), limit));
}
