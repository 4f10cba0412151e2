// The only file of the shell that names a game. A game's own code loads when it is first needed.
import { addStrings, t } from "../ui/i18n.js";
import { loadStyles } from "../ui/styles.js";

/** @typedef {import("./types.js").GameClient} GameClient */

/**
 * @typedef {object} GameEntry
 * @property {string} id Also its folder, its icon and the prefix of its strings.
 * @property {string} color
 * @property {import("./types.js").Options} [together] The options that a room for several starts from.
 * @property {Record<string, import("./types.js").Options>} [rounds] Its options in ready-made nights, by
 *   kind: `party`, `duel` or `solo`. An event's new round starts from the first.
 * @property {boolean} [keepsBots] No seat may fall empty in play, so a bot is removed only between matches.
 * @property {() => Promise<unknown>} [scene] Loads what its view waits for, but a list of rooms does not.
 * @property {() => Promise<unknown>} [ending] Loads what the end of a match will need.
 * @property {{label: string, query: string}[]} shortcuts More ways in, on the home screen.
 */

/** @type {readonly GameEntry[]} */
export const GAMES = [
  {
    id: "minesweeper",
    color: "#ffd35c",
    together: { mode: "coop" },
    rounds: {
      party: { mode: "race", level: "beginner", no_guess: true },
      duel: { mode: "duel", width: 16, height: 16, mines: 51 },
      solo: { level: "beginner", no_guess: true },
    },
    ending: () => import("./minesweeper/end/details.js"),
    shortcuts: [
      { label: "games.expert", query: "play=minesweeper&level=expert" },
      { label: "games.daily", query: "play=minesweeper&daily=1" },
      { label: "games.race", query: "quick=minesweeper&mode=race&level=intermediate" },
      { label: "games.duel", query: "quick=minesweeper&mode=duel" },
    ],
  },
  {
    id: "auction",
    color: "#ff94c2",
    keepsBots: true,
    rounds: { party: { turn_seconds: 20 } },
    shortcuts: [{ label: "games.quick", query: "quick=auction" }],
  },
  {
    id: "snake",
    color: "#6fe7ae",
    rounds: { party: {} },
    shortcuts: [{ label: "games.quick", query: "quick=snake" }],
  },
  {
    id: "pingpong",
    color: "#74c7ff",
    rounds: { solo: {} },
    scene: () => import("./pingpong/scene.js"),
    shortcuts: [],
  },
];

addStrings({
  "games.minesweeper": ["Minesweeper", "지뢰찾기"],
  "games.minesweeper.pitch": [
    "Alone, together, or head to head.",
    "혼자서, 다 함께, 또는 맞대결로.",
  ],
  "games.auction": ["Minus Auction", "마이너스 경매"],
  "games.auction.pitch": ["Pay to pass, or take the hit.", "칩을 내고 넘길까, 떠안을까."],
  "games.snake": ["Snake", "스네이크"],
  "games.snake.pitch": ["Eat, grow, outlast your friends.", "먹고, 자라고, 끝까지 살아남기."],
  "games.pingpong": ["Ping-pong", "핑퐁"],
  "games.pingpong.pitch": ["Keep the rally going, in 3D.", "3D로 이어 가는 랠리."],
  "games.expert": ["Expert", "고급"],
  "games.daily": ["Daily", "오늘의 판"],
  "games.race": ["Race", "레이스"],
  "games.duel": ["Duel", "대결"],
  "games.quick": ["Quick play", "빠른 대전"],
});

/** @param {string | null} id */
export const findGame = (id) => GAMES.find((game) => game.id === id);

/** @param {string} id */
export const gameName = (id) => (findGame(id) ? t(`games.${id}`) : id);

/**
 * @param {string} id
 * @returns {Promise<GameClient>}
 */
export async function loadGame(id) {
  if (!findGame(id)) throw Object.assign(new Error(`no game ${id}`), { code: "unknown_game" });
  /** @type {{default: GameClient}} */
  const { default: client } = await import(`./${id}/index.js`);
  if (client.styles) await loadStyles(client.styles);
  return client;
}

/** Fetches side by side all that its board needs. Whoever then uses it reports a failure. @param {string} id */
export function preloadGame(id) {
  Promise.allSettled([loadGame(id), findGame(id)?.scene?.()]);
}
