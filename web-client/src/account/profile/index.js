// `?page=profile`, with `name` for an account, `id` for anyone, or neither for one's own.
import { findGame, gameName, meetGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/session.js";
import { button, field, placeholder, stats } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { loadStyles } from "../../ui/styles.js";
import { boardName, findBoard } from "../boards.js";
import { formatDate, formatNumber, formatScore, query } from "../format.js";
import { gameParts, loadBoardsAndParts } from "../game-parts.js";
import { failure, keptReplayLink, kindBadge, section, table } from "../parts.js";
import { recall, remember } from "../place.js";
import { eventsSection } from "./events.js";
import { matchList } from "./matches.js";
import { plot, scoreSeries } from "./plot.js";
import { unseenNote } from "./unseen.js";

/** @typedef {import("../types.js").Board} Board */
/** @typedef {{board: string, rank: number | null, total: number}} Place */
/** @typedef {{game: string, variant: string | null, played: number, won: number, abandoned: number, streak: number, best_streak: number}} Totals */
/**
 * @typedef {object} Profile
 * @property {import("../types.js").Player} player
 * @property {number} created_at
 * @property {(Place & import("../types.js").PastScore)[]} bests
 * @property {(Place & {rating: number, deviation: number})[]} ratings
 * @property {Totals[]} stats
 * @property {unknown[]} recent
 * @property {import("./events.js").PastEvent[]} events
 * @property {{streak: number, best_streak: number}[]} daily
 */

addStrings({
  "profile.since": ["Playing since {date}", "{date}부터 플레이"],
  "profile.empty": ["No finished matches yet.", "아직 끝낸 게임이 없어요."],
  "profile.played": ["Played", "게임 수"],
  "profile.rate": ["Win rate", "승률"],
  "profile.streak": ["Streak", "연승"],
  "profile.streak.best": ["Best streak", "최다 연승"],
  "profile.daily": ["Daily streak", "오늘의 판 연속"],
  "profile.daily.days": ["{n} (best {best})", "{n}일 (최고 {best})"],
  "profile.bests": ["Personal bests", "최고 기록"],
  "profile.best": ["Best", "최고"],
  "profile.ratings": ["Ratings", "레이팅"],
  "profile.progress": ["Progress", "기록 변화"],
  "profile.measure": ["Measure", "항목"],
  "profile.unplotted": ["No such record yet.", "아직 해당하는 기록이 없어요."],
  "profile.abandoned": ["{n} restarted or left", "중도 포기 {n}판"],
  "profile.totals": ["By game", "게임별 전적"],
  "profile.game": ["Game", "게임"],
  "profile.other": ["{game} · other options", "{game} · 그 밖의 설정"],
  "profile.recent": ["Recent matches", "최근 게임"],
  "profile.settings": ["Account", "계정"],
});

/** A game played for points has no winner, and would only dilute a win rate. @param {Totals} totals @param {Board[]} boards */
const canBeWon = ({ variant }, boards) => findBoard(boards, variant)?.unit !== "points";

/** @param {Totals[]} list @param {"played" | "won"} key */
const sum = (list, key) => list.reduce((total, entry) => total + entry[key], 0);

/** @param {Totals[]} list */
const winRate = (list) =>
  list.length > 0 ? `${Math.round((100 * sum(list, "won")) / sum(list, "played"))}%` : "–";

/** @param {Profile} profile @param {Board[]} boards */
function header({ player, created_at: since, stats: totals, daily }, boards) {
  const { streak = 0, best_streak: best = 0 } = daily[0] ?? {};
  const own = player.id === currentPlayer()?.id;
  return h(
    "header",
    { class: "card stack account-card" },
    h(
      "div",
      { class: "account-head" },
      h(
        "h1",
        { class: "account-player" },
        h("bdi", null, player.name, unseenNote(player.name)),
        kindBadge(player),
      ),
      own &&
        button(t("profile.settings"), { icon: "settings", kind: "small", href: "?page=account" }),
      h("small", null, t("profile.since", { date: formatDate(since) })),
    ),
    stats([
      [t("profile.played"), formatNumber(sum(totals, "played"))],
      [t("profile.rate"), winRate(totals.filter((entry) => canBeWon(entry, boards)))],
      [t("profile.streak.best"), Math.max(0, ...totals.map((entry) => entry.best_streak))],
      [t("profile.daily"), t("profile.daily.days", { n: streak, best })],
    ]),
  );
}

/**
 * Each entry with its board. One that nothing is known of any more is left out.
 * @template {Place} T
 * @param {T[]} places
 * @param {Board[]} boards
 */
const withBoards = (places, boards) =>
  boards.flatMap((on) => places.filter(({ board }) => board === on.id).map((p) => ({ ...p, on })));

/** @param {string} playerId @returns {import("../parts.js").Column<Place & {on: Board}>} */
const placeColumn = (playerId) => ({
  title: t("account.board"),
  kind: "main",
  cell({ on, rank, total }) {
    const href = query({ page: "leaderboards", board: on.id, around: playerId });
    const counts = { rank: formatNumber(rank ?? 0), total: formatNumber(total) };
    const link =
      rank !== null &&
      h(on.gone ? "span" : "a", { href: on.gone ? null : href }, t("account.rank.of", counts));
    return [boardName(on), h("small", null, link)];
  },
});

/** @param {Profile} profile @param {Board[]} boards */
function bestsSection({ player, bests }, boards) {
  const rows = withBoards(bests, boards);
  /** @type {import("../parts.js").Column<typeof rows[number]>[]} */
  const columns = [
    placeColumn(player.id),
    {
      title: t("profile.best"),
      kind: "number",
      cell: ({ score, on }) => h("b", null, formatScore(score, on.unit)),
    },
    {
      title: t("account.replay"),
      kind: "tools",
      cell: (best) => keptReplayLink(best, boardName(best.on)),
    },
  ];
  return rows.length > 0 && section(t("profile.bests"), table(columns, rows));
}

/** @param {Profile} profile @param {Board[]} boards */
function ratingsSection({ player, ratings }, boards) {
  const rows = withBoards(ratings, boards);
  /** @type {import("../parts.js").Column<typeof rows[number]>[]} */
  const columns = [
    placeColumn(player.id),
    {
      title: t("account.unit.rating"),
      kind: "number",
      cell: ({ rating, deviation }) => [
        h("b", null, formatScore(rating, "rating")),
        h("small", null, ` ±${Math.round(deviation)}`),
      ],
    },
  ];
  return rows.length > 0 && section(t("profile.ratings"), table(columns, rows));
}

/** Both are short, and share the height of the plot beside them. @param {Profile} profile @param {Board[]} boards */
function placesSections(profile, boards) {
  const sections = [bestsSection(profile, boards), ratingsSection(profile, boards)];
  return sections.some(Boolean) && h("div", { class: "profile-places" }, sections);
}

/** @param {Profile} profile @param {Board[]} boards */
function totalsSection({ stats: totals }, boards) {
  /** @param {Totals} entry */
  const name = ({ game, variant, abandoned }) => {
    const board = findBoard(boards, variant);
    return [
      board ? boardName(board) : t("profile.other", { game: gameName(game) }),
      abandoned > 0 && h("small", null, t("profile.abandoned", { n: formatNumber(abandoned) })),
    ];
  };
  /** @param {string} key @param {(entry: Totals) => string | number} value */
  const wins = (key, value) => ({
    title: t(key),
    kind: "number",
    cell: (/** @type {Totals} */ entry) => (canBeWon(entry, boards) ? value(entry) : "–"),
  });
  /** @type {import("../parts.js").Column<Totals>[]} */
  const columns = [
    { title: t("profile.game"), kind: "main", cell: name },
    { title: t("profile.played"), kind: "number", cell: ({ played }) => formatNumber(played) },
    wins("profile.rate", (entry) => winRate([entry])),
    wins("profile.streak", (entry) => entry.streak),
    wins("profile.streak.best", (entry) => entry.best_streak),
  ];
  const rows = [...totals].sort((a, b) => b.played - a.played);
  const list = h("div", { class: "profile-figures" }, table(columns, rows));
  return rows.length > 0 && section(t("profile.totals"), list);
}

/** @param {import("../types.js").PastScore[]} times @param {import("./plot.js").Series} series */
function plotOrNothing(times, series) {
  const shown = times.filter((time) => series.value(time) !== null);
  return shown.length > 0 ? plot(shown, series) : placeholder("clock", t("profile.unplotted"));
}

/** It begins with the board that the player has played most. @param {Profile} profile @param {Board[]} boards */
function progressSection({ player, bests, stats: totals }, boards) {
  /** @param {Board} board */
  const played = ({ id }) => totals.find(({ variant }) => variant === id)?.played ?? 0;
  const choices = withBoards(bests, boards).flatMap(({ on }) => (on.gone ? [] : [on]));
  if (choices.length === 0) return false;
  choices.sort((a, b) => played(b) - played(a));
  const plotted = recall("plot", { board: "", measure: 0 });
  const options = choices.map((board) =>
    h("option", { selected: board.id === plotted.board }, boardName(board)),
  );
  const select = h("select", { onchange: () => load() }, options);
  const measure = h("select");
  const measureField = field(t("profile.measure"), measure);
  const frame = h("div", { class: "profile-frame" }, placeholder("loading", t("loading")));
  const load = async () => {
    const board = choices[select.selectedIndex];
    const best = bests.find((place) => place.board === board.id) ?? {};
    const all = [scoreSeries(board), ...(gameParts.get(board.game)?.series(board, best) ?? [])];
    const chosen = Math.min(
      measure.length > 0 ? measure.selectedIndex : plotted.measure,
      all.length - 1,
    );
    fill(
      measure,
      all.map(({ title }, i) => h("option", { selected: i === chosen }, title)),
    );
    measureField.hidden = all.length === 1;
    measure.onchange = null;
    const answer = await api("GET", `players/${player.id}/times?board=${board.id}`).catch(
      (error) => ({ error }),
    );
    if (board !== choices[select.selectedIndex]) return;
    if (answer.error) return fill(frame, failure(answer.error, load));
    const draw = () => {
      if (frame.isConnected) remember("plot", { board: board.id, measure: measure.selectedIndex });
      fill(frame, plotOrNothing(answer.times, all[measure.selectedIndex]));
    };
    measure.onchange = draw;
    draw();
  };
  load();
  const pickers = [field(t("account.board"), select), measureField];
  return section(t("profile.progress"), h("div", { class: "profile-pickers" }, pickers), frame);
}

/** @param {Profile} profile @param {Board[]} boards */
function gameSections({ player, bests, stats: totals }, boards) {
  return [...gameParts].flatMap(([id, parts]) =>
    parts.sections(
      player.id,
      withBoards(bests, boards).filter(({ on }) => on.game === id),
      totals.filter(({ game }) => game === id),
    ),
  );
}

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container, params) {
  const name = params.has("id") ? "" : params.get("name")?.trim();
  const id = params.get("id")?.trim() || currentPlayer()?.id;
  // In a path, a name such as ".." would lead elsewhere.
  const who = name ? `-${query({ name })}` : id && encodeURIComponent(id);
  if (!who) return navigate(query({ page: "account", next: "page=profile" }), { replace: true });
  /** @type {[Profile, Board[], void]} */
  const [profile, listed] = await Promise.all([
    api("GET", `players/${who}`).catch((error) => {
      throw error.status === 404 ? { code: "no_such_profile" } : error;
    }),
    loadBoardsAndParts(),
    loadStyles(new URL("./profile.css", import.meta.url), "account"),
  ]);
  const played = [...new Set(profile.stats.map(({ game }) => game))];
  await meetGames(played);
  const gone = played
    .flatMap((id) => findGame(id)?.boards ?? [])
    .filter(({ id }) => !findBoard(listed, id));
  const boards = [...listed, ...gone.map((board) => ({ ...board, gone: true }))];
  if (!container.isConnected) return;
  setTitle(profile.player.name);
  const page = h("div", { class: "page profile" }, header(profile, boards));
  fill(container, page);
  if (profile.stats.length + profile.recent.length + profile.events.length === 0)
    return page.append(placeholder("planet", t("profile.empty")));
  const parts = [placesSections, progressSection, gameSections];
  page.append(
    h(
      "div",
      { class: "account-columns" },
      parts.flatMap((part) => part(profile, boards)),
    ),
    eventsSection(profile.events) || "",
    totalsSection(profile, boards) || "",
  );
  if (profile.recent.length > 0)
    page.append(section(t("profile.recent"), await matchList(profile.player.id, boards)));
}
