// `?page=leaderboards`
import { api } from "../../net/api.js";
import { currentPlayer } from "../../net/session.js";
import { button, placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { setTitle } from "../../ui/navigation.js";
import { loadStyles } from "../../ui/styles.js";
import { announce } from "../../ui/toast.js";
import { boardName, findBoard, playHref } from "../boards.js";
import { formatNumber, formatScore, query } from "../format.js";
import { figureColumns, figureLine, loadBoardsAndParts } from "../game-parts.js";
import { dateOf, failure, playerLink, replayLink, table } from "../parts.js";
import { filters } from "./filters.js";
import { missingFriends } from "./friends.js";
import { nextDaily, periodBar } from "./period-bar.js";
import { hasPast, isDate, periodOf } from "./periods.js";
import { readState, rowsPath } from "./view-state.js";
import { pastWinners } from "./winners.js";

/** @typedef {import("../types.js").Board} Board */
/** @typedef {import("../types.js").Page} Page */
/** @typedef {import("./view-state.js").ViewState} ViewState */
/** @typedef {{today: string, endsAt: number, zone: string}} Calendar `endsAt` is by the browser's clock. */

addStrings({
  "ranks.total": ["{count} {n|player|players}", "{count}명"],
  "ranks.zone": ["days begin at 00:00 {zone}", "하루는 {zone} 0시에 시작"],
  "ranks.empty.past": ["Nobody is on this list.", "이 기간에는 기록이 없어요."],
  "ranks.empty": ["No results yet. First place is free.", "아직 기록이 없어요. 1위가 비어 있어요."],
  "ranks.empty.friends": ["None of them has a result here.", "이 친구들은 아직 기록이 없어요."],
  "ranks.empty.me": ["You have no result here yet.", "아직 여기에 내 기록이 없어요."],
  "ranks.top": ["Show the top", "상위권 보기"],
  "ranks.previous": ["Previous", "이전"],
  "ranks.next": ["Next", "다음"],
  "ranks.csv": ["Download the whole board", "순위표 전체 내려받기"],
  "ranks.csv.friends": ["Download these friends' rows", "이 친구들의 기록 내려받기"],
  "ranks.csv.top": ["Download the top {count}", "상위 {count}명 내려받기"],
  "ranks.about.records": [
    "Each player's best solo game on default options.",
    "기본 설정으로 혼자 한 게임 중 각자의 최고 기록이에요.",
  ],
  "ranks.about.daily": [
    "One board and one try a day, for accounts. Replays open when the day is over.",
    "하루 한 판, 한 번의 도전. 계정만 순위에 오르고, 리플레이는 그날이 끝나면 열려요.",
  ],
  "ranks.about.ratings": [
    "From matches between accounts on default options.",
    "계정끼리 기본 설정으로 한 게임의 레이팅이에요.",
  ],
});

/** The most that the server puts in one file. */
const ROWS_A_DOWNLOAD = 10_000;

class Leaderboards {
  #filters = h("div", { class: "card stack account-card ranks-filters" });
  #head = h("div", { class: "account-head" });
  #rows = h("div", { class: "stack ranks-rows" });
  #when = h("div", { class: "ranks-when" });
  #results = h("section", { class: "card stack account-card" }, this.#head, this.#when, this.#rows);
  #winners = h("div", { class: "ranks-past" });
  element = h(
    "div",
    { class: "page ranks" },
    h("h1", null, t("nav.leaderboards")),
    this.#filters,
    h("div", { class: "stack" }, this.#results, this.#winners),
  );
  #boards;
  #board;
  #state;
  #calendar;

  /** @param {Board[]} boards @param {Board} board @param {ViewState} state @param {Calendar} calendar */
  constructor(boards, board, state, calendar) {
    this.#boards = boards;
    this.#board = board;
    this.#state = { ...state, board: board.id };
    this.#calendar = calendar;
    this.#drawBoard();
    this.#drawWhen();
    this.#drawWinners();
    this.loaded = this.#load();
  }

  /** @param {Partial<ViewState>} changes */
  async #change(changes) {
    this.#state = { ...this.#state, cursor: "", ...changes };
    history.pushState(null, "", query({ page: "leaderboards", ...this.#state }));
    const board = findBoard(this.#boards, changes.board ?? null);
    if (board) {
      this.#board = board;
      this.#drawBoard();
    }
    this.#drawWhen();
    if (board || "period" in changes) this.#drawWinners();
    else if (changes.date && this.#period)
      announce(this.#when.querySelector("b")?.textContent ?? "");
    await this.#load();
    // On a small phone it would lie below the screen's edge.
    if (changes.players)
      this.#rows.querySelector(".ranks-missing")?.scrollIntoView({ block: "nearest" });
  }

  #drawBoard() {
    const board = this.#board;
    const view = { boards: this.#boards, board, state: this.#state, today: this.#calendar.today };
    setTitle(`${boardName(board)} · ${t("nav.leaderboards")}`);
    fill(this.#filters, ...filters(view, (changes) => this.#change(changes)));
    fill(
      this.#head,
      h("h2", null, boardName(board)),
      button(t("account.play"), { icon: "play", kind: "primary small", href: playHref(board) }),
      h("small", null, t(`ranks.about.${board.kind}`)),
    );
    fill(this.#rows, placeholder("loading", t("loading")));
  }

  /** "week" or "month", where the rows are of one; else "". */
  get #period() {
    const { period } = this.#state;
    return this.#board.kind !== "daily" && hasPast(period) ? period : "";
  }

  /** Whether the rows are of a week or month that is not the present one. */
  get #isOtherPeriod() {
    const { date } = this.#state;
    const { today } = this.#calendar;
    if (!this.#period || !isDate(date)) return false;
    return periodOf(this.#period, date).first_date !== periodOf(this.#period, today).first_date;
  }

  #drawWhen() {
    const { today, endsAt } = this.#calendar;
    const date = this.#state.date || today;
    const hadFocus = this.#when.contains(document.activeElement);
    fill(
      this.#when,
      this.#period &&
        isDate(date) &&
        periodBar(this.#period, date, today, (to) => this.#change(to)),
      this.#board.kind === "daily" && nextDaily(endsAt),
    );
    // The way on is disabled once the present is reached.
    if (hadFocus && !this.#when.contains(document.activeElement))
      /** @type {HTMLElement | null} */ (this.#when.querySelector(":enabled"))?.focus();
  }

  #drawWinners() {
    const hasWinners = this.#period || this.#board.kind === "daily";
    fill(this.#winners, hasWinners && pastWinners(this.#board, this.#period));
  }

  async #load() {
    const state = this.#state;
    const path = rowsPath(state, this.#board, currentPlayer()?.id);
    this.#rows.setAttribute("aria-busy", "true");
    const content = await api("GET", path).then(
      (page) => this.#page(page),
      (error) => [this.#refusal(error)],
    );
    if (state !== this.#state) return;
    this.#rows.removeAttribute("aria-busy");
    fill(this.#rows, content);
    const notes = [...this.#rows.querySelectorAll(".ranks-missing")];
    if (notes.length > 0) announce(notes.map((note) => note.textContent).join(". "));
    if (state.around && !state.cursor) {
      this.#rows.querySelector("tr[aria-current]")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {any} error */
  #refusal(error) {
    if (error.status !== 400 && error.status !== 404) return failure(error, () => this.#load());
    const own = error.code === "not_ranked" && this.#state.around === currentPlayer()?.id;
    const href = query({ page: "leaderboards", board: this.#board.id });
    const text = own ? t("ranks.empty.me") : errorText(error);
    return placeholder("trophy", text, button(t("ranks.top"), { href }));
  }

  /** @param {Page} page */
  #page(page) {
    const { rows, previous, next, total } = page;
    const { period, players, cursor } = this.#state;
    const missing = missingFriends(page, players, currentPlayer()?.id);
    if (rows.length === 0) {
      if (cursor) return [this.#refusal({ status: 400, code: "bad_field", field: "cursor" })];
      const whose = players ? ".friends" : this.#isOtherPeriod ? ".past" : "";
      const text = t(`ranks.empty${whose}`);
      return [...missing, placeholder("trophy", text)];
    }
    const count = h(
      "small",
      null,
      t("ranks.total", { n: total, count: formatNumber(total) }),
      (period || this.#board.kind === "daily") &&
        ` · ${t("ranks.zone", { zone: this.#calendar.zone.replaceAll("_", " ") })}`,
    );
    const turns = (previous || next) && [
      this.#turn("previous", previous),
      this.#turn("next", next),
    ];
    const foot = h("div", { class: "row ranks-foot" }, count, turns, this.#download(total));
    return [...missing, this.#table(rows), foot];
  }

  /** @param {number} total */
  #download(total) {
    const whole = { ...this.#state, around: "", cursor: "" };
    const path = rowsPath(whole, this.#board, currentPlayer()?.id);
    const key = whole.players ? ".friends" : total > ROWS_A_DOWNLOAD ? ".top" : "";
    return button(`${t(`ranks.csv${key}`, { count: formatNumber(ROWS_A_DOWNLOAD) })} (CSV)`, {
      icon: "download",
      kind: "small quiet",
      href: `api/${path}&format=spreadsheet&limit=${ROWS_A_DOWNLOAD}`,
      download: `${this.#board.id}.csv`,
    });
  }

  /** @param {string} way @param {string | null} cursor */
  #turn(way, cursor) {
    const onclick = async () => {
      await this.#change({ cursor: cursor ?? "" });
      this.#results.scrollIntoView();
      announce(this.#rows.querySelector("tbody tr")?.textContent ?? "");
    };
    return button(t(`ranks.${way}`), {
      kind: "small",
      disabled: !cursor,
      "data-key": way,
      onclick,
    });
  }

  /** @param {import("../types.js").Row[]} rows */
  #table(rows) {
    const { unit } = this.#board;
    const marked = this.#state.around || currentPlayer()?.id;
    return table(
      [
        {
          title: t("account.rank"),
          cell: ({ rank }) => h("span", { class: `ranks-rank rank-${rank}` }, formatNumber(rank)),
        },
        {
          title: t("account.player"),
          kind: "main",
          cell: (row) => [playerLink(row.player), figureLine(row, this.#board)],
        },
        {
          title: t(`account.unit.${unit}`),
          kind: "number",
          cell: ({ score }) => h("b", null, formatScore(score, unit)),
        },
        ...figureColumns(rows, () => this.#board),
        {
          title: t("account.date"),
          kind: "number extra dim",
          cell: ({ at }) => dateOf(at, this.#calendar.zone),
        },
        {
          title: t("account.replay"),
          kind: "tools",
          cell: ({ match, player }) => replayLink(match, player.name, player.id),
        },
      ],
      rows,
      ({ player }) => player.id === marked || player.name === marked,
    );
  }
}

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container, params) {
  const [boards, config, daily] = await Promise.all([
    loadBoardsAndParts(),
    api("GET", "config"),
    api("GET", "daily"),
    loadStyles(new URL("./leaderboards.css", import.meta.url), "account"),
  ]);
  const state = readState(params);
  const board = state.board ? findBoard(boards, state.board) : boards[0];
  if (!board) throw { code: "no_such_board" };
  if (!container.isConnected) return;
  const endsAt = Date.now() + daily.ends_at - daily.now;
  const calendar = { today: daily.date, endsAt, zone: config.time_zone };
  const page = new Leaderboards(boards, board, state, calendar);
  fill(container, page.element);
  await page.loaded;
}
