// What a game's client gives the shell, and what it gets in return. See docs/client.md.

/** @typedef {import("../net/types.js").Options} Options */
/** @typedef {import("../net/types.js").Message} Message */
/** @typedef {import("../net/types.js").Reply} Reply */
/** @typedef {import("../net/types.js").Room} Room */
/** @typedef {import("../net/types.js").RoomPlayer} RoomPlayer */
/** @typedef {import("../net/types.js").Over} Over */
/** @typedef {import("../net/types.js").Result} Result */

/**
 * A game as `GET /api/games` describes it. A text `KEY` has its Korean in `korean_KEY`.
 * @typedef {object} GameEntry
 * @property {string} id Also its folder.
 * @property {string} title
 * @property {string} korean_title
 * @property {string} [pitch]
 * @property {string} [korean_pitch]
 * @property {string} [color] As its author gave it: `gameColor` is the one to draw with.
 * @property {number} min_seats Under its default options.
 * @property {number} max_seats
 * @property {boolean} bots
 * @property {boolean} bots_cover No seat may fall empty in play, so a bot is removed only between matches.
 * @property {import("../account/types.js").Board[]} boards
 * @property {Record<string, Options>} [rounds] Its options in ready-made nights, by kind: `party`,
 *   `duel` or `solo`. An event's new round starts from the first.
 * @property {string} [icon] A path on the grid of ui/icons.js.
 * @property {Options} [together] The options that a room for several starts from.
 * @property {Way[]} [shortcuts] More ways in, on the home screen.
 * @property {Record<string, Way & {switch?: string}>} [variants] By the words that follow the game's
 *   id in its leaderboards' ids. One with `switch`, a label, is a switch beside the others.
 * @property {("ahead" | "toy" | "account")[]} [modules] The optional files in its folder. `ahead.js`
 *   imports what its view waits for, `toy.js` is its Toy, and `account.js` its AccountParts.
 * @property {string} [edition] Only a drop-in has this and the rest.
 * @property {string[]} [files]
 * @property {any[]} [options]
 * @property {Record<string, any>} [moves]
 * @property {boolean} [shared_view]
 */

/** @typedef {{label: string, korean_label: string, query: string}} Way */

/**
 * The default export of `games/ID/index.js`. The lobby imports it just to describe a room, so
 * whatever is heavy (three.js, a review screen) is imported only once it is needed.
 * @typedef {object} GameClient
 * @property {URL} [styles] A stylesheet, which has loaded before anything below is called.
 * @property {(params: URLSearchParams) => Options} optionsFromUrl Reads `?play=ID&…`, ignoring
 *   keys that are not its own. The server judges the values.
 * @property {(options: Options) => Record<string, string>} optionsToUrl The inverse. The keys
 *   `play`, `room`, `page` and `quick` are the shell's.
 * @property {(options: Options, inEvent?: boolean) => OptionsForm} optionsForm Starts from `options`,
 *   which may be `{}`. For an event's round it offers only what ranks its players and is timed.
 * @property {(options: Options) => string} describe A few words, such as "Co-op · Expert".
 * @property {(options: Options, inEvent?: boolean) => Node} [rules] How to play: shown while waiting
 *   and under Help.
 * @property {Sitting} [sitting] The player's recent games, which take the place of the rules.
 * @property {() => Node} [pastAttempt] The day's result, for a player refused with `already_played`.
 * @property {(result: Result, options: Options) => string} [formatScore] Default: the number.
 * @property {(result: {score: number | null, won: boolean}, options: Options) => string} [formatBareScore]
 *   For an event's tables, which keep no more of a result. Default: the number.
 * @property {() => Promise<unknown>} [preloadEnding] Loads what the end of a match will need.
 * @property {"same" | "spectator"} [replayView] What a replay for no seat shows: the same as for
 *   any seat, or only what a spectator saw. Default: every seat's part.
 * @property {(state: any) => Model} createModel
 * @property {(container: HTMLElement, host: ViewHost) => View} mount The container is empty,
 *   `position: relative`, and sized by the shell, never by its content. Fill it, and follow its
 *   size with a ResizeObserver.
 */

/**
 * @typedef {object} Sitting
 * @property {(message: Message, playerId: string) => boolean} receive Hears the room's messages,
 *   from a `room` on. True if `draw` may now give something else.
 * @property {() => Node | null} draw With a heading. Null while there is nothing to show.
 */

/**
 * @typedef {object} OptionsForm
 * @property {HTMLElement} element Fields only: the shell adds the form, buttons and error line.
 *   A control whose `name` is a refusal's `field` gets the focus.
 * @property {() => Options} read
 */

/**
 * A match's state with no DOM. The view owns one, live and in replays alike.
 * @typedef {object} Model
 * @property {any} state
 * @property {(diff: any) => unknown} apply
 */

/**
 * @typedef {object} Snapshot
 * @property {Room} room
 * @property {number | null} seat Null for a spectator.
 * @property {any} state Never null: without a match the shell shows the waiting room instead.
 * @property {Over} [over] Present when the match has already ended.
 */

/**
 * A view outlives a match: it stays mounted through restarts and reconnects, and each brings a
 * `snapshot`. A change of game or language mounts a new one.
 * @typedef {object} View
 * @property {(snapshot: Snapshot) => void} snapshot Replaces all that is shown, without sounds or
 *   animation. `room.match` tells a new match from the same one. Always the first call.
 * @property {(diff: any) => void} diff
 * @property {(room: Room) => void} players The room's people changed. Draw names with ui/names.js.
 * @property {(over: Over) => void} over The match ended just now.
 * @property {(message: Message) => void} [message] Whatever the shell does not know: `cursor`, a
 *   game's own replies.
 * @property {(online: boolean) => void} [connection] The socket dropped, or is back in the room.
 * @property {(options?: Options) => boolean} [foreseeRestart] A match is being started, with these
 *   options or else the same. True if the view now shows it: its moves go to that match, and it
 *   hears nothing until the answer.
 * @property {() => void} [restartRefused] The old match goes on after all.
 * @property {(over: Over) => EndScreen} [endScreen] Asked after `over`, or a snapshot that has one.
 * @property {() => void} destroy Stops timers, frames, observers and listeners on the window.
 */

/**
 * The game's part of the end card, which stands beside the view (under it on a phone).
 * @typedef {object} EndScreen
 * @property {string} [title] Replaces "You won", "Mina wins" and the like.
 * @property {Node} [details] About 280 px wide. `stats()` from ui/controls.js suits it.
 * @property {HTMLElement[]} [actions] Buttons after the shell's "Play again".
 * @property {boolean} [ranking] False hides the shell's list of ranks (shown for two or more).
 * @property {(result: Result) => Node} [explain] How a score came about, under its row of that list.
 *   A phone shows these on request.
 * @property {Promise<unknown>} [after] The card waits for it, while the view still shows the end.
 * @property {boolean} [unplayed] There is no result to show. The card comes only if the seats
 *   change hands, and then with just its title and the way to the next match.
 * @property {Over} [instead] An earlier match to show in place of this one, with its standing and replay.
 * @property {boolean} [floats] The view keeps its size: the card lies over its foot if need be.
 * @property {boolean} [again] False hides "Play again", as for a daily board.
 */

/**
 * What a view may ask of whoever mounted it: the room screen, or the replay player.
 * @typedef {object} ViewHost
 * @property {boolean} replay True: take no input and offer no moves.
 * @property {boolean} [inEvent] At an event's table: one match, with no hint or pause.
 * @property {() => number} now The only clock a view may read, in ms from any origin. Live it is
 *   `performance.now()`; in a replay it stops, races and jumps (a jump brings a `snapshot`).
 * @property {(move: Message, options?: {quiet?: boolean}) => Promise<Reply>} send Adds `id` and
 *   `match`. Never rejects: a refusal resolves as `{type: "error", code}` and, unless `quiet`, is
 *   shown to the player. With no connection the code is `offline`, and nothing is resent.
 * @property {(message: Message) => void} post Sends with no `id`, for cursors and steering. A move
 *   gets `match`. Refusals of such messages go to `View.message`.
 * @property {() => number} latency The recent round trip in ms.
 * @property {() => boolean} isHost
 * @property {() => boolean} mayInterrupt Whether this player may end the match in play: only the
 *   host, and not if it is rated or among strangers.
 * @property {() => void} restart A new match with the same options, or a vote for one if this
 *   player may not start it alone. Twice in one double click is once.
 * @property {(options: Options) => Promise<Reply>} play Host: these options, started at once, or
 *   put to the vote after a rated match and among strangers.
 * @property {(options?: Options) => void} openOptions Opens the shell's dialog around
 *   `optionsForm`, on these options or else the room's.
 */

export {};
