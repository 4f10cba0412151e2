// What an event's news means for one visitor. No DOM.

/** @typedef {import("./types.js").EventNews} EventNews */

const MOST_LEADERS = 10;
const MOST_WATCHED = 6;

/**
 * What the socket would tell a visitor who is nobody yet.
 * @param {import("./types.js").GameEvent} event
 * @returns {EventNews}
 */
export function newsForStranger(event) {
  const { standings, tables, round } = event;
  const names = new Map(standings.map(({ player }) => [player.id, player.name]));
  const inPlay = tables.filter(({ state }) => state === "playing").slice(0, MOST_WATCHED);
  return {
    ...event,
    players: standings.length,
    tables: tables.length,
    tables_over: tables.filter(({ state }) => state === "over").length,
    leaders: (round > 0 ? standings : [...standings].reverse()).slice(0, MOST_LEADERS),
    watch: inPlay.map(({ room, number, players }) => ({
      room,
      number,
      names: players.slice(0, 3).map((id) => names.get(id) ?? ""),
    })),
    you: null,
  };
}

/**
 * Gives `twin`s, by id, so that an organiser can tell whom they remove.
 * @param {{standings: {player: import("./types.js").Player}[], removed?: import("./types.js").Player[]}} event
 */
export function numberNamesakes({ standings, removed = [] }) {
  const people = [...standings.map(({ player }) => player), ...removed];
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const player of people.filter(({ name }) => name).sort((a, b) => (a.id < b.id ? -1 : 1))) {
    const name = player.name.toLowerCase();
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    if (count > 1) player.twin = count;
  }
}

/** The room where this player is expected now, if any. @param {EventNews} news */
export function tableToPlay({ you }) {
  return you?.table && you.table.state !== "over" && !you.removed ? you.table.room : null;
}

/** Where a visitor stands, by the name of its words on the page. @param {EventNews} news */
export function situation(news) {
  const { you, phase, round, rounds } = news;
  const more = round < rounds.length;
  if (!you) return more ? "outside" : "too_late";
  if (you.removed) return "removed";
  if (tableToPlay(news)) return "seated";
  if (you.away) return "away";
  if (phase === "waiting") return "ready";
  if (you.last?.round !== round) return you.table ? "played" : more ? "late" : "too_late";
  return you.last.absent ? "absent" : "played";
}

/** @param {string} room @param {string} code The event's. @param {boolean} [watching] */
export const tableHref = (room, code, watching = false) =>
  `?room=${room}${watching ? "&watch=1" : ""}&event=${code}`;
