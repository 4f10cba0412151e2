// The server's games, from `GET /api/games`. A game's own code loads when it is first needed.
import { api } from "../net/api.js";
import { awaitAdmission, isShutOut } from "../net/session.js";
import { legibleColor } from "../ui/colors.js";
import { language } from "../ui/i18n.js";
import { getPref } from "../ui/prefs.js";
import { loadStyles } from "../ui/styles.js";

/** @typedef {import("./types.js").GameClient} GameClient */
/** @typedef {import("./types.js").GameEntry} GameEntry */

/** How long a page that can do with a game's id waits for its name. */
const PATIENCE_MS = 3000;
/** A host may restart the server with other games under a page that stays open. */
const FRESH_MS = 60_000;

/** @type {GameEntry[]} */
let offered = [];
let listedAt = -Infinity;
/** @type {Promise<GameEntry[]> | null} */
let listing = null;
/** Games that were met outside the list, by id. @type {Map<string, GameEntry>} */
const unlisted = new Map();
/** Answers about those and about other editions, by path. @type {Map<string, Promise<GameEntry>>} */
const lookups = new Map();
/** By id and edition. @type {Map<string, Promise<GameClient>>} */
const dropIns = new Map();

/** The page itself asks for the list, unless the server is for members. Then a stranger does not. */
async function fetchList() {
  const isOpen = globalThis.document?.querySelector('link[href="api/games"]');
  if (!isOpen && !getPref("has_played", false)) await awaitAdmission();
  if (isShutOut()) throw { code: "members_only" };
  return api("GET", "games");
}

function askForList() {
  listing ??= fetchList()
    .then(({ games }) => {
      // One that has been removed keeps its name.
      for (const game of offered) unlisted.set(game.id, game);
      offered = games;
      listedAt = performance.now();
      return offered;
    })
    .finally(() => {
      listing = null;
    });
  return listing;
}

/** After the server may have restarted. Whoever needs the list reports a failure. */
export const relistGames = () => askForList().catch(() => {});

/** For the next screen's sake. */
export function refreshGames() {
  if (performance.now() - listedAt > FRESH_MS) relistGames();
}

/** The games on offer, the featured one first. */
export const loadGames = async () => (offered.length > 0 ? offered : askForList());

/** The same, once they have loaded. */
export const offeredGames = () => offered;

/** @param {string | null | undefined} id */
export const offeredGame = (id) => offered.find((game) => game.id === id);

/** False until the list has loaded. @param {string} id */
export const isRemoved = (id) => offered.length > 0 && !offeredGame(id);

/** One that is on offer, or else was met by `meetGames` or `loadGame`. @param {string} id */
export const findGame = (id) => offeredGame(id) ?? unlisted.get(id);

/**
 * A card's text in the reader's language: `KEY` or `korean_KEY`. It is its author's, and so never
 * goes through `t`.
 * @param {object | undefined} card
 * @param {string} key
 * @returns {string}
 */
export function cardText(card, key) {
  const texts = Object(card);
  return (language() === "ko" && texts[`korean_${key}`]?.trim()) || texts[key]?.trim() || "";
}

/** @param {string} id */
export const gameName = (id) => cardText(findGame(id), "title") || id;

/** @param {string} id */
export const gameColor = (id) => legibleColor(findGame(id)?.color, id);

/** @param {string} id @param {string} [edition] @returns {Promise<GameEntry>} */
async function loadEntry(id, edition) {
  await loadGames();
  const listed = offeredGame(id);
  if (listed && (!edition || edition === listed.edition)) return listed;
  if (!/^[\w-]+$/.test(id)) throw { code: "unknown_game" };
  const path = `games/${id}${edition ? `?edition=${edition}` : ""}`;
  const lookup = lookups.get(path) ?? lookUp(path);
  lookups.set(path, lookup);
  return lookup;
}

/** @param {string} path @returns {Promise<GameEntry>} */
async function lookUp(path) {
  try {
    // The list may be what is out of date.
    const [entry] = await Promise.all([api("GET", path), relistGames()]);
    unlisted.set(entry.id, entry);
    return entry;
  } catch (error) {
    if (Object(error).status === 404) throw { code: "unknown_game" };
    lookups.delete(path);
    throw error;
  }
}

/**
 * Learns the names and looks of these games, on offer or not. It neither fails nor takes long.
 * @param {string[]} [ids]
 */
export function meetGames(ids = []) {
  const met = Promise.allSettled([loadGames(), ...ids.map((id) => findGame(id) ?? loadEntry(id))]);
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS);
    met.then(resolve).then(() => clearTimeout(timer));
  });
}

/** @param {string} id @returns {Promise<GameClient>} */
async function loadBuiltIn(id) {
  /** @type {{default: GameClient}} */
  const { default: client } = await import(`./${id}/index.js`);
  if (client.styles) await loadStyles(client.styles);
  return client;
}

/** @param {GameEntry} entry */
function loadEdition(entry) {
  const key = `${entry.id}/${entry.edition}`;
  const client =
    dropIns.get(key) ?? import("./dropin/index.js").then(({ loadDropIn }) => loadDropIn(entry));
  dropIns.set(key, client);
  client.catch(() => dropIns.delete(key));
  return client;
}

/**
 * @param {string} id
 * @param {string} [edition] Of a drop-in. Without it, the one on offer, or else the last there was.
 * @returns {Promise<GameClient>}
 */
export async function loadGame(id, edition) {
  const entry = await loadEntry(id, edition);
  return entry.edition ? loadEdition(entry) : loadBuiltIn(entry.id);
}

/**
 * Fetches side by side all that its board needs. Whoever then uses it reports a failure.
 * @param {string} id
 * @param {string} [edition]
 */
export function preloadGame(id, edition) {
  // The list would say whether it is built in, but a round trip later.
  const guess = offered.length === 0 && /^[a-z]+$/.test(id) && import(`./${id}/index.js`);
  const ahead = loadEntry(id, edition).then(
    ({ modules }) => modules?.includes("ahead") && import(`./${id}/ahead.js`),
  );
  Promise.allSettled([guess, ahead, loadGame(id, edition)]);
}
