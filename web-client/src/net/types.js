// The shapes of docs/protocol.md.

/** @typedef {Record<string, any>} Options */
/** @typedef {{type: string} & Record<string, any>} Message */
/** @typedef {{code: string, message?: string, field?: string, limit?: number}} Refusal */
/** @typedef {{type: "ok"} | ({type: "error"} & Refusal)} Reply */
/** @typedef {{id: string, name: string, guest: boolean} & Record<string, any>} Player */

/**
 * @typedef {object} RoomPlayer
 * @property {string} id
 * @property {string} name
 * @property {boolean} guest
 * @property {number | null} seat
 * @property {boolean} online
 * @property {boolean} bot
 * @property {number} [points]
 * @property {string} [level]
 * @property {boolean} [ready]
 * @property {boolean} [muted]
 * @property {boolean} [watching]
 * @property {boolean} [next]
 * @property {number} [place]
 * @property {boolean} [program]
 * @property {number} [twin]
 * @property {boolean} [deleted]
 */

/**
 * A replay fills in only the fields that are not optional.
 * @typedef {object} Room
 * @property {string} code
 * @property {string} title
 * @property {string} game
 * @property {string} [edition] Of a drop-in: its match's, or without one, the one on offer.
 * @property {Options} options
 * @property {string} host
 * @property {"waiting" | "playing" | "over"} phase
 * @property {string | null} match
 * @property {RoomPlayer[]} players
 * @property {string | null} [owner]
 * @property {boolean} [strangers]
 * @property {boolean} [late_join]
 * @property {number[]} [awaited]
 * @property {number} [spectators]
 * @property {number} [min_players]
 * @property {number} [capacity]
 * @property {boolean} [bots]
 * @property {boolean} [private]
 * @property {boolean} [password]
 * @property {boolean} [locked]
 * @property {boolean} [keep]
 * @property {Player[]} [absent]
 * @property {boolean} [quick]
 * @property {boolean} [rated]
 * @property {boolean} [voided]
 * @property {{game: string, options: Options}} [next]
 * @property {RoomTable} [table]
 */

/**
 * What makes a room a table of an event.
 * @typedef {object} RoomTable
 * @property {string} event
 * @property {number} round
 * @property {number} number
 * @property {number} starts_at
 * @property {number} limit_s
 * @property {number} [ends_in_ms]
 */

/**
 * @typedef {{seat: number, player: Player, rank: number, score: number, won?: boolean}
 *   & Record<string, any>} Result
 */

/**
 * @typedef {object} Over
 * @property {string} match
 * @property {Result[]} results
 * @property {any} [summary]
 * @property {string} [board]
 * @property {string} [unranked]
 * @property {boolean} [held]
 * @property {any} [ratings]
 */

/**
 * @typedef {object} LobbyRoom
 * @property {string} code
 * @property {string} title
 * @property {string} game
 * @property {string} [edition] Of a drop-in: its match's, or without one, the one on offer.
 * @property {Options} options
 * @property {string} host
 * @property {boolean} [host_program]
 * @property {number} [programs]
 * @property {number} players
 * @property {number} online
 * @property {number} capacity
 * @property {Room["phase"]} phase
 * @property {boolean} password
 * @property {boolean} locked
 */

export {};
