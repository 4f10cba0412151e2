// Ready-made nights, put together from the rounds that each game offers.
import { addStrings } from "../../ui/i18n.js";

addStrings({
  "event.night.mixed": ["A bit of everything", "골고루 한 판씩"],
  "event.night.party": ["Party", "다 함께 파티"],
  "event.night.duel": ["Duel tournament", "일대일 토너먼트"],
  "event.night.solo": ["Solo challenge", "기록 도전"],
});

/** @typedef {import("../../games/types.js").GameEntry} GameEntry */
/** @typedef {{name: string, rounds: import("./rounds.js").RoundChoice[]}} Night */

/** More would not fit an evening. */
const MOST_MIXED = 6;

/**
 * `length` rounds of that kind, with the games that have one taking turns.
 * @param {GameEntry[]} games
 * @param {string} kind
 * @param {number} length
 */
function inTurn(games, kind, length) {
  const offered = games.flatMap(({ id, rounds }) =>
    rounds?.[kind] ? [{ game: id, options: rounds[kind] }] : [],
  );
  return Array.from({ length }, (_, i) => offered[i % offered.length]).filter(Boolean);
}

/** @param {GameEntry[]} games @returns {Night[]} */
export function nightsOf(games) {
  const oneEach = games.flatMap(({ id, rounds = {} }) =>
    Object.values(rounds)
      .slice(0, 1)
      .map((options) => ({ game: id, options })),
  );
  return [
    { name: "mixed", rounds: oneEach.slice(0, MOST_MIXED) },
    { name: "party", rounds: inTurn(games, "party", 6) },
    { name: "duel", rounds: inTurn(games, "duel", 5) },
    { name: "solo", rounds: inTurn(games, "solo", 4) },
  ].filter(({ rounds }) => rounds.length > 0);
}
