// A player's matches, newest first.
import { gameName, loadGame, meetGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { emblem } from "../../screens/emblem.js";
import { button } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { findBoard } from "../boards.js";
import { formatMoment, formatScore, query } from "../format.js";
import { figureColumns, figureLine } from "../game-parts.js";
import { dateOf, failure, keptReplayLink, ratingChange, statusBadge, table } from "../parts.js";
import { recall, remember } from "../place.js";

/** @typedef {import("../types.js").Board} Board */
/**
 * @typedef {import("../types.js").PastScore & import("../types.js").Standing
 *   & {game: string, options: import("../../net/types.js").Options, variant: string | null,
 *   seats: number, won: boolean}} Played
 */

addStrings({
  "profile.result": ["Result", "결과"],
  "profile.gone": [
    "A dash marks a replay that is no longer kept.",
    "줄표(–)는 보관 기간이 지난 리플레이예요.",
  ],
  "profile.won": ["Won", "승리"],
  "profile.lost": ["Lost", "패배"],
  "profile.ended": ["Played", "완료"],
});

const PAGE_SIZE = 10;
const MOST_AT_ONCE = 100;

/** @param {Played} played @param {Board[]} boards */
function outcome({ game, variant, seats, rank, score, won }, boards) {
  if (seats > 1 && won) return t("profile.won");
  if (seats > 1 && rank !== 1) return t("account.rank.of", { rank, total: seats });
  const board = findBoard(boards, variant) ?? boards.find((other) => other.game === game);
  if (seats > 1 || !board || board.unit === "rating") return t("profile.ended");
  // The time of a board that was not cleared is no result.
  return board.unit === "ms" && !won ? t("profile.lost") : formatScore(score, board.unit);
}

/** @param {Played} played */
function description(played) {
  const { game, options } = played;
  const details = h("small");
  // Without the game's own words the row is still whole.
  loadGame(game).then(
    (client) => fill(details, client.describe(options)),
    () => {},
  );
  return h(
    "div",
    { class: "account-titled" },
    emblem(game),
    h("div", null, gameName(game), details, figureLine(played, played)),
  );
}

/** @param {Played[]} matches @param {Board[]} boards @param {string} playerId */
function matchTable(matches, boards, playerId) {
  return table(
    [
      { title: t("profile.game"), kind: "main", cell: description },
      {
        title: t("profile.result"),
        kind: "number",
        cell: (played) =>
          h(
            "div",
            { class: "profile-result" },
            statusBadge(played.status) || ratingChange(played),
            " ",
            h(played.status === "struck" ? "s" : "b", null, outcome(played, boards)),
          ),
      },
      ...figureColumns(matches, (played) => played),
      { title: t("account.date"), kind: "number extra dim", cell: ({ at }) => dateOf(at) },
      {
        title: t("account.replay"),
        kind: "tools",
        cell: (played) =>
          keptReplayLink(played, `${gameName(played.game)}, ${formatMoment(played.at)}`, playerId),
      },
    ],
    matches,
  );
}

/** @param {string} playerId @param {Board[]} boards */
export async function matchList(playerId, boards) {
  const element = h("div", { class: "stack profile-matches" });
  /** @param {Played[]} shown @param {string | null} cursor @param {number} wanted In all. @returns {Promise<void>} */
  const extend = async (shown, cursor, wanted) => {
    const limit = Math.min(MOST_AT_ONCE, wanted - shown.length);
    const path = `players/${playerId}/matches${query({ limit, cursor })}`;
    try {
      const { matches, next } = await api("GET", path);
      /** @type {Played[]} */
      const all = [...shown, ...matches];
      await meetGames(all.map(({ game }) => game));
      if (next && all.length < wanted) return await extend(all, next, wanted);
      const onclick = () => {
        remember("matches", all.length + PAGE_SIZE);
        return extend(all, next, all.length + PAGE_SIZE);
      };
      const more = next && button(t("account.more"), { "data-key": "more", onclick });
      const note = all.some((played) => !played.replay_kept) && h("small", null, t("profile.gone"));
      fill(element, matchTable(all, boards, playerId), note, more);
    } catch (error) {
      const retry = () => extend(shown, cursor, wanted);
      fill(element, shown.length > 0 && matchTable(shown, boards, playerId), failure(error, retry));
    }
  };
  await extend([], null, recall("matches", PAGE_SIZE));
  return element;
}
