// A round in play: each table's progress, and each player's bar or score.
import { gameName, loadGame } from "../../games/registry.js";
import { seatColor } from "../../ui/colors.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/names.js";
import { emblem } from "../emblem.js";
import { fitting } from "./grid.js";
import { Pages } from "./pages.js";
import { figure, formatNumber, heading, rankBadge, timer } from "./parts.js";

/** @typedef {import("../event/types.js").Table} Table */
/** @typedef {Map<string, import("../../net/types.js").Player>} Players By id. */
/** @typedef {ReturnType<typeof seatsOf>[number]} Seat */

const LANE = { width: 10.5, height: 1.4 };
const CARD_WIDTH = 13;
const SOLO_LANE = { width: 12, height: 1.75 };
/** A card's title, bar, padding and margin. */
const CARD_FRAME = 2.9;
/** A table of several players has a long limit, which matters only near its end. */
const LIMIT_SHOWN_MS = 120_000;
const LIVE_PAGE_MS = 18_000;
const STATES = ["gathering", "playing", "over"];

/** In order of seats while they play, so that a lane stays put; then by rank. @param {Table} table @param {Players} players */
function seatsOf(table, players) {
  const seats = Array.from({ length: table.players.length + table.bots }, (_, seat) => {
    const id = table.players[seat];
    return {
      isBot: id === undefined,
      player: players.get(id),
      hasCome:
        table.state === "gathering" && id !== undefined ? table.came?.includes(id) : undefined,
      color: seatColor(seat),
      progress: table.progress?.seats[seat],
      result: table.results?.find(({ player }) => player === id),
    };
  });
  if (table.state !== "over") return seats;
  // Results leave the bots out. If no person came first, a bot did.
  const botRank = table.results?.some(({ rank }) => rank === 1) ? seats.length + 1 : 0;
  const rankOf = (/** @type {typeof seats[number]} */ { result, isBot }) =>
    result?.rank ?? (isBot ? botRank : seats.length + 1);
  return seats.sort((a, b) => rankOf(a) - rankOf(b));
}

/** @param {Seat} seat */
function outcome({ progress, result, hasCome }) {
  if (hasCome !== undefined) return hasCome ? icon("check") : h("small", null, t("big.awaited"));
  if (result?.absent) return h("small", null, t("big.absent"));
  if (result) return h("b", { class: "big-gain" }, `+${result.points}`);
  if (typeof progress?.score === "number") return h("b", null, formatNumber(progress.score));
  if (progress?.bar === 1000) return icon("flag");
  if (progress?.out) return h("small", null, t("big.out"));
  return typeof progress?.bar === "number" && h("b", null, `${Math.floor(progress.bar / 10)}%`);
}

/** @param {Seat} seat */
function lane(seat) {
  const { isBot, player, color, progress, result, hasCome } = seat;
  const isOut = result ? result.absent : progress?.out && progress.bar !== 1000;
  const style = { "--seat": color, "--bar": result ? 0 : (progress?.bar ?? 0) / 1000 };
  const stranger = h("span", { class: "name dim" }, t(isBot ? "big.bot" : "big.removed"));
  return h(
    "div",
    { class: "big-lane", "data-out": Boolean(isOut), "data-awaited": hasCome === false, style },
    result && !result.absent && rankBadge(result.rank),
    player ? nameTag(player) : stranger,
    outcome(seat),
  );
}

/** @param {Table} table @param {Seat[]} seats @param {number} rows */
function card({ number, state, progress }, seats, rows) {
  const done = state === "over" ? 1000 : (progress?.done ?? null);
  // A race is full as soon as its leader is home, and goes on for the others.
  const isPartWay = state === "playing" && done !== null && done < 1000;
  const status = isPartWay ? `${Math.floor(done / 10)}%` : t(`big.table.${state}`);
  return h(
    "div",
    { class: "big-table", "data-state": state, style: { "--done": (done ?? 0) / 1000 } },
    h("h3", null, t("big.table", { n: number }), h("small", null, status)),
    h("div", { class: "big-lanes", style: { "--lanes": rows } }, seats.map(lane)),
  );
}

/** A large table has several columns of lanes, and goes on in another card if they do not fit. @param {Table[]} tables @param {Players} players @returns {import("./grid.js").Plan} */
function planCards(tables, players) {
  const most = Math.max(1, ...tables.map((table) => table.players.length + table.bots));
  return (area) => {
    const mostRows = fitting(area.height - CARD_FRAME, LANE.height);
    const columns = Math.min(Math.ceil(most / mostRows), fitting(area.width, LANE.width));
    const parts = Math.ceil(most / (columns * mostRows));
    const rows = Math.ceil(most / (columns * parts));
    const size = columns * rows;
    const cells = tables.flatMap((table) =>
      Array.from({ length: Math.ceil((table.players.length + table.bots) / size) }, (_, part) => ({
        key: `${table.room} ${part}`,
        draw: () =>
          card(table, seatsOf(table, players).slice(part * size, (part + 1) * size), rows),
      })),
    );
    // Cards give up some room for names if that puts them all side by side.
    const fitAbreast = cells.length * LANE.width <= area.width;
    const width = Math.max(fitAbreast ? 0 : CARD_WIDTH, columns * LANE.width);
    return { cells, width, height: CARD_FRAME + rows * LANE.height };
  };
}

/** A table for one needs no card. @param {Table[]} tables @param {Players} players @returns {import("./grid.js").Plan} */
function planLanes(tables, players) {
  const cells = tables.map((table) => ({
    key: table.room,
    draw: () => lane({ ...seatsOf(table, players)[0], color: seatColor(table.number - 1) }),
  }));
  return () => ({ cells, ...SOLO_LANE });
}

/** The longest that the room may have to wait. @param {Table[]} tables @param {boolean} solo @param {number} now */
function deadline(tables, solo, now) {
  const start = Math.max(
    0,
    ...tables.map((table) => (table.state === "gathering" && table.starts_at) || 0),
  );
  const end = Math.max(
    0,
    ...tables.map((table) => (table.state === "playing" && table.ends_at) || 0),
  );
  if (end && solo) return [timer(t("big.time_left"), end - now)];
  if (start) return [timer(t("big.starts_in"), start - now)];
  return end && end - now <= LIMIT_SHOWN_MS ? [timer(t("big.time_left"), end - now)] : [];
}

/** @param {import("./parts.js").GameEvent} first @returns {import("./parts.js").Scene} */
export function tablesScene(first) {
  const { game, options, solo } = first.rounds[first.round - 1];
  const list = new Pages(solo ? "big-solo" : "big-tables", { firstPageMs: LIVE_PAGE_MS });
  let description = "";
  loadGame(game).then(
    (client) => {
      description = client.describe(options);
    },
    // The game's name will do.
    () => {},
  );
  return {
    element: h("div", { class: "big-scene" }, list.element),
    lists: [list],
    head({ round, rounds, tables }, now) {
      const over = tables.filter(({ state }) => state === "over").length;
      const detail = solo && over > 0 ? t("big.provisional") : description;
      const about = [t("big.round", { n: round, of: rounds.length }), detail].filter(Boolean);
      const timers = deadline(tables, solo, now);
      // A narrow screen has little room for both beside the game's name.
      const hasTally = tables.length > 1 && (over > 0 || timers.length === 0);
      const tally = figure(
        t(solo ? "big.players_over" : "big.tables_over"),
        `${over} / ${tables.length}`,
        "big-tally",
      );
      return [
        heading(gameName(game), about.join(" · "), emblem(game)),
        ...(hasTally ? [tally] : []),
        ...timers,
      ];
    },
    show({ tables, standings }) {
      const players = new Map(standings.map(({ player }) => [player.id, player]));
      const liveFirst = [...tables].sort(
        (a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state),
      );
      list.show((solo ? planLanes : planCards)(liveFirst, players));
    },
  };
}
