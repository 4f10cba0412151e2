// Ready-made nights, put together from the rounds that each game offers.
import { GAMES } from "../../games/registry.js";
import { addStrings } from "../../ui/i18n.js";

addStrings({
  "event.night.mixed": ["A bit of everything", "골고루 한 판씩"],
  "event.night.party": ["Party", "다 함께 파티"],
  "event.night.duel": ["Duel tournament", "일대일 토너먼트"],
  "event.night.solo": ["Solo challenge", "기록 도전"],
});

/** `length` rounds of that kind, with the games that have one taking turns. @param {string} kind @param {number} length */
function inTurn(kind, length) {
  const offered = GAMES.flatMap(({ id, rounds }) =>
    rounds?.[kind] ? [{ game: id, options: rounds[kind] }] : [],
  );
  return Array.from({ length }, (_, i) => offered[i % offered.length]).filter(Boolean);
}

/** @type {{name: string, rounds: import("./rounds.js").RoundChoice[]}[]} */
export const NIGHTS = [
  {
    name: "mixed",
    rounds: GAMES.flatMap(({ id, rounds = {} }) =>
      Object.values(rounds)
        .slice(0, 1)
        .map((options) => ({ game: id, options })),
    ),
  },
  { name: "party", rounds: inTurn("party", 6) },
  { name: "duel", rounds: inTurn("duel", 5) },
  { name: "solo", rounds: inTurn("solo", 4) },
].filter(({ rounds }) => rounds.length > 0);
