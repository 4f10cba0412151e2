// The shapes of an event, in docs/api.md and docs/protocol.md.

/** @typedef {import("../../net/types.js").Player} Player */
/** @typedef {"waiting" | "playing" | "between" | "over"} Phase */

/**
 * @typedef {object} Round
 * @property {string} game
 * @property {import("../../net/types.js").Options} options
 * @property {boolean} solo
 * @property {number} limit_s
 * @property {number | null} [started_at]
 * @property {number | null} [ended_at]
 */

/**
 * Bars run from 0 to 1000. Seats are in order, with the bots last.
 * @typedef {object} Progress
 * @property {number | null} done
 * @property {{bar: number | null, score: number | null, out: boolean}[]} seats
 */

/**
 * @typedef {object} TableResult
 * @property {string} player An id.
 * @property {number} rank
 * @property {number} points
 * @property {boolean} absent
 * @property {number | null} score
 * @property {boolean} won
 */

/**
 * @typedef {object} Table
 * @property {string} room
 * @property {number} number
 * @property {string[]} players Ids, by seat.
 * @property {number} bots
 * @property {"gathering" | "playing" | "over"} state
 * @property {string[]} [came] Ids.
 * @property {number | null} [starts_at] At the latest, while it gathers.
 * @property {number | null} [ends_at] At the latest, while it plays.
 * @property {string | null} match
 * @property {Progress | null} progress
 * @property {TableResult[] | null} results
 */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {Player} player
 * @property {number} points
 * @property {number | null} previous_rank
 * @property {(number | null)[]} scores Each round's points.
 * @property {boolean} away
 */

/**
 * `GET api/events/CODE`. Not `Event`, which is the DOM's.
 * @typedef {object} GameEvent
 * @property {string} code
 * @property {string} title
 * @property {Phase} phase
 * @property {number} round From 1; 0 before the first.
 * @property {Player} organiser
 * @property {string} url
 * @property {number} now The server's clock.
 * @property {number | null} starts_at
 * @property {number | null} pause_s
 * @property {number} wait_s
 * @property {number | null} next_at
 * @property {number} created_at
 * @property {number | null} ended_at
 * @property {Round[]} rounds
 * @property {Table[]} tables Of the round in play, or just played.
 * @property {Standing[]} standings
 * @property {Player[]} [removed] For the organiser.
 */

/**
 * @typedef {object} You
 * @property {number} rank
 * @property {number} points
 * @property {number | null} previous_rank
 * @property {boolean} away
 * @property {boolean} removed
 * @property {{room: string, number: number, state: Table["state"]} | null} table
 * @property {{round: number, rank: number, points: number, absent: boolean, void?: string} | null} last
 */

/**
 * The socket's `event` message, whose size does not depend on the crowd.
 * @typedef {object} EventNews
 * @property {string} code
 * @property {string} title
 * @property {Phase} phase
 * @property {number} round
 * @property {Round[]} rounds
 * @property {Player} organiser
 * @property {number} now
 * @property {number | null} next_at
 * @property {number | null} pause_s
 * @property {number} players
 * @property {number} tables
 * @property {number} tables_over
 * @property {{rank: number, player: Player, points: number}[]} leaders
 * @property {{room: string, number: number, names: string[], programs?: number[]}[]} watch
 * @property {You | null} you
 */

/**
 * A row of `GET api/me/events`.
 * @typedef {object} ListedEvent
 * @property {string} code
 * @property {string} title
 * @property {Phase} phase
 * @property {number | null} starts_at
 * @property {boolean} organises
 * @property {number} players
 */

export {};
