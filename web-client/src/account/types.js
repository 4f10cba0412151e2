// The shapes of docs/api.md.

/** @typedef {import("../net/types.js").Player} Player */

/**
 * @typedef {object} Config
 * @property {boolean} guests
 * @property {boolean} registration
 * @property {boolean} members_only
 * @property {{has_password: boolean}} [sign_on] Only if a proxy names the player.
 * @property {number} password_min_length
 * @property {number} now
 * @property {Player | null} player
 * @property {boolean} banned
 * @property {"player" | "admin" | null} role
 */

/**
 * @typedef {object} Board
 * @property {string} id
 * @property {string} title
 * @property {string} game
 * @property {"asc" | "desc"} order
 * @property {"records" | "daily" | "ratings"} kind
 * @property {"ms" | "points" | "rating"} unit
 * @property {boolean} [gone] Its game is no longer offered, so it has no page.
 */

/** @typedef {{match: string, score: number, at: number} & Record<string, any>} Score With any figures. */
/** @typedef {Score & {replay_kept: boolean}} PastScore */
/** @typedef {Score & {rank: number, player: Player}} Row */
/**
 * @typedef {{rows: Row[], next: string | null, previous: string | null, total: number,
 *   not_found?: string[], not_ranked?: string[]}} Page
 */

/**
 * @typedef {object} Standing
 * @property {"ranked" | "held" | "struck" | "unranked"} status
 * @property {number | null} rank
 * @property {number | null} total
 * @property {number | null} best
 * @property {number | null} previous_best
 * @property {boolean | null} new_best
 * @property {number | null} rating_before
 * @property {number | null} rating_after
 * @property {string | null} why_unrated
 */

/**
 * @typedef {object} Match
 * @property {string} match
 * @property {string} game
 * @property {import("../net/types.js").Options} options
 * @property {number} ended_at
 * @property {(import("../net/types.js").Result & {standing: Standing})[]} results
 * @property {any} summary
 * @property {string | null} variant
 * @property {string | null} board
 * @property {string | null} unranked
 * @property {string | null} ratings
 * @property {string | null} why_unrated
 * @property {string | null} date
 * @property {boolean} sealed
 * @property {number | null} sealed_until
 * @property {boolean} replay_kept
 */

/** @typedef {{at: number, step: number} & Record<string, any>} Frame */
/** @typedef {{seat: number | null, state: any, frames: Frame[], duration_ms: number, edition?: string}} Replay */

/**
 * Where each player has a board of their own, a replay's view shows one at a time.
 * @typedef {import("../games/types.js").View & {watch?: (seat: number) => void}} ReplayView
 * @typedef {import("../games/types.js").ViewHost & {watched?: (seat: number) => void}} ReplayHost
 *   `watched` hears that the viewer chose another in the view.
 */

export {};
