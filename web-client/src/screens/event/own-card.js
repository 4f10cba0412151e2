// A visitor's own part in an event: the way in, their points, and what they wait for.
import { admitsGuests, currentPlayer, loggedOutAccount } from "../../net/session.js";
import { button, stats } from "../../ui/controls.js";
import { form, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/names.js";
import { logInButton } from "../logged-out.js";
import { nicknameField } from "../nickname.js";
import { command, send } from "./commands.js";
import { earlyEnd } from "./left-tables.js";
import { situation, tableHref } from "./news.js";
import { obstacle, obstacleLine, timingOf, whenLine } from "./next-round.js";
import { card, redraw } from "./redraw.js";
import { knownGame, learnGames, roundLabel } from "./rounds.js";

/** @typedef {import("./types.js").EventNews} EventNews */

addStrings({
  "event.own.outside": ["Join the event", "이벤트 참가하기"],
  "event.own.outside.about": [
    "This page takes you to your table in each round.",
    "라운드가 시작되면 이 페이지가 내 테이블로 데려가요.",
  ],
  "event.own.outside.late": [
    "It has begun. You will play from the next round.",
    "이미 시작했어요. 다음 라운드부터 함께해요.",
  ],
  "event.own.organiser": ["Play as well?", "직접 참가도 할까요?"],
  "event.own.ready": ["You're in", "참가했어요"],
  "event.own.ready.about": [
    "Keep this page open. It takes you to your table.",
    "이 페이지를 열어 두세요. 시작하면 내 테이블로 이동해요.",
  ],
  "event.own.late": ["You play from the next round", "다음 라운드부터 함께해요"],
  "event.own.late.about": [
    "Keep this page open. It takes you to your table.",
    "이 페이지를 열어 두세요. 시작하면 내 테이블로 이동해요.",
  ],
  "event.own.too_late": ["The last round has begun", "마지막 라운드가 진행 중이에요"],
  "event.own.too_late.about": ["You can still watch.", "관전은 할 수 있어요."],
  "event.own.seated": ["Your table is in play", "내 테이블이 진행 중이에요"],
  "event.own.seated.about": [
    "The game goes on while you are here.",
    "여기 있는 동안에도 게임은 계속돼요.",
  ],
  "event.own.played": ["Round {n} is played", "{n}라운드를 마쳤어요"],
  "event.own.played.about": [
    "Stay on this page for what comes next.",
    "이 페이지에서 다음 순서를 기다려 주세요.",
  ],
  "event.own.provisional": [
    "Your points may change until everyone has finished.",
    "모두 끝날 때까지 점수가 바뀔 수 있어요.",
  ],
  "event.own.ended": ["Your table was ended", "테이블이 중간에 종료됐어요"],
  "event.own.ended.about": [
    "The organiser ended it, or its time ran out. The standings have its points.",
    "주최자가 끝냈거나 제한 시간이 지났어요. 점수는 순위표에 반영됐어요.",
  ],
  "event.own.void": ["Your match is void", "이번 판은 무효예요"],
  "event.own.void.about": [
    "Something went wrong in the game’s rules. It counts as a draw.",
    "게임 규칙에 오류가 있었어요. 무승부로 쳐요.",
  ],
  "event.own.unknown_game": ["Your table was called off", "테이블이 취소됐어요"],
  "event.own.unknown_game.about": [
    "The server no longer has its game. It counts as a draw.",
    "서버에 이 게임이 더는 없어요. 무승부로 쳐요.",
  ],
  "event.own.game_changed": ["Your table was called off", "테이블이 취소됐어요"],
  "event.own.game_changed.about": [
    "The game’s rules have changed, and no longer fit your table. It counts as a draw.",
    "게임 규칙이 바뀌어서 이 테이블 인원으로는 할 수 없어요. 무승부로 쳐요.",
  ],
  "event.own.bye": ["You have a bye", "이번 라운드는 쉬어 가요"],
  "event.own.bye.about": [
    "Your table was short of players, and this game has no bots. It counts as a draw.",
    "테이블 인원이 모자라고 봇이 없는 게임이라 무승부로 쳐요.",
  ],
  "event.own.absent": ["You missed round {n}", "{n}라운드에 불참했어요"],
  "event.own.absent.about": [
    "It scores 0, and you are still in. Keep this page open.",
    "이번 라운드는 0점이지만 계속 참가 중이에요. 이 페이지를 열어 두세요.",
  ],
  "event.own.away": ["You are sitting out", "쉬는 중이에요"],
  "event.own.away.about": [
    "You keep your points, and get no table until you return.",
    "점수는 그대로예요. 돌아올 때까지 테이블에 배정되지 않아요.",
  ],
  "event.own.removed": ["The organiser removed you", "주최자가 이벤트에서 내보냈어요"],
  "event.own.removed.about": [
    "Only they can let you back in.",
    "주최자가 허용하면 다시 참가할 수 있어요.",
  ],
  "event.own.join": ["Join", "참가"],
  "event.own.return": ["Play again from the next round", "다음 라운드부터 다시 참가"],
  "event.own.leave": ["Sit out", "잠시 쉬기"],
  "event.own.table": ["Go to your table", "내 테이블로 가기"],
  "event.own.next": ["Next: round {n}", "다음: {n}라운드"],
  "event.own.rules": ["How to play", "게임 방법"],
  "event.own.up": ["up {n}", "{n}계단 상승"],
  "event.own.down": ["down {n}", "{n}계단 하락"],
});

/** @param {import("./types.js").You} you */
function movement({ rank, previous_rank: before }) {
  if (!before || before === rank) return null;
  const [way, n] = [rank < before ? "up" : "down", Math.abs(rank - before)];
  const label = t(`event.own.${way}`, { n });
  return h("span", { class: `event-move ${way}`, role: "img", "aria-label": label }, icon(way), n);
}

/** @param {import("./types.js").You} you @param {number} all */
function figures(you, all) {
  const { rank, points, last } = you;
  const place = h("span", { "data-key": "my-rank" }, t("event.rank.of", { rank, all }));
  /** @type {Parameters<typeof stats>[0]} */
  const cells = [
    [t("event.rank"), [place, movement(you)]],
    [t("event.points"), h("span", { "data-key": "my-points" }, points)],
  ];
  if (last) cells.push([t("event.round", { n: last.round }), `+${last.points}`]);
  return stats(cells);
}

export class OwnCard {
  #words = h("div", { class: "event-words", role: "status" });
  #figures = h("div");
  #way = h("div", { class: "stack" });
  #next = h("div", { class: "event-next" });
  #when = h("div");
  #foot = h("div", { class: "event-foot" });
  element = card("own", this.#words, this.#figures, this.#way, this.#next, this.#when, this.#foot);
  /** From the press on "Join" until its answer, while a new guest's page must not lose the form. */
  #joining = false;
  /** @type {EventNews | undefined} */
  #news;
  #organises = false;
  #code;
  #clock;

  /** @param {string} code @param {import("./time.js").ServerClock} clock */
  constructor(code, clock) {
    this.#code = code;
    this.#clock = clock;
  }

  /** @param {EventNews} news @param {boolean} organises They have the next round on another card. */
  show(news, organises) {
    this.#news = news;
    this.#organises = organises;
    const { you, round, rounds, players } = news;
    const state = situation(news);
    const why = you?.last?.void === "game_failed" ? "void" : you?.last?.void;
    const face = (state === "played" && (why ?? earlyEnd(you?.table?.room))) || state;
    this.element.dataset.state = face;
    this.element.hidden = organises && state === "too_late";
    const [title, about] = this.#wordsFor(news, face);
    redraw(this.#words, [title, about], () => [
      h("h2", null, title),
      h("p", { class: "dim" }, about),
    ]);
    const scored = you && !you.removed && (you.last || you.points > 0) ? you : null;
    redraw(this.#figures, [scored, players], () => scored && figures(scored, players));
    const way = ["outside", "seated", "away"].includes(state) && state;
    if (!this.#joining || you)
      redraw(this.#way, [way, you?.table?.room, organises], () => this.#wayOn(news, way));
    this.#showNext(news);
    const more = round < rounds.length;
    const blocked = obstacle(news);
    redraw(this.#when, [organises, timingOf(news), more, blocked], () => {
      if (organises) return null;
      return blocked ? obstacleLine(blocked) : whenLine(news, this.#clock, more);
    });
    const mayRest = Boolean(you) && !way && state !== "removed" && more;
    const player = you ? currentPlayer() : null;
    redraw(this.#foot, [mayRest, player], () => [
      player && nameTag(player),
      mayRest && this.#button("leave", "leave", "small quiet"),
    ]);
  }

  /** @param {EventNews} news @param {string} face */
  #wordsFor({ round, rounds, phase }, face) {
    const asks = face === "outside" && this.#organises;
    const title = t(`event.own.${asks ? "organiser" : face}`, { n: round });
    if (face === "outside" && round > 0) return [title, t("event.own.outside.late")];
    const open = face === "played" && phase === "playing" && rounds[round - 1].solo;
    return [title, t(open ? "event.own.provisional" : `event.own.${face}.about`)];
  }

  /** @param {EventNews} news */
  #showNext({ rounds, round }) {
    const next = this.#organises ? undefined : rounds[round];
    const client = next && knownGame(next.game);
    const n = round + 1;
    redraw(this.#next, [next, n, Boolean(client)], () => {
      if (!next) return null;
      if (!client)
        learnGames([next]).then(() => this.#news && this.show(this.#news, this.#organises));
      const onclick = () => openDialog(t("event.own.rules"), client?.rules?.(next.options, true));
      const rules = { icon: "help", kind: "small", "data-key": "rules", onclick };
      return [
        h("h3", null, t("event.own.next", { n })),
        roundLabel(next),
        client?.rules && button(t("event.own.rules"), rules),
      ];
    });
  }

  /** @param {string} action @param {string} name @param {string} kind */
  #button(action, name, kind) {
    const onclick = () => command(this.#code, action);
    return button(t(`event.own.${name}`), { kind, "data-key": name, onclick });
  }

  /** @param {EventNews} news @param {string | false} way */
  #wayOn({ you, code }, way) {
    if (way === "away") return this.#button("join", "return", "primary");
    if (way === "outside") return this.#entrance();
    if (!way || !you?.table) return null;
    const href = tableHref(you.table.room, code);
    return button(t("event.own.table"), { kind: "primary", href, "data-key": "to-table" });
  }

  #entrance() {
    if (this.#organises) return this.#button("join", "join", "");
    const player = currentPlayer();
    if (!player && !admitsGuests()) return logInButton("primary");
    const name = player ? null : nicknameField();
    const join = async () => {
      this.#joining = true;
      try {
        await name?.submit();
        await send(this.#code, "join");
      } finally {
        this.#joining = false;
      }
    };
    const entrance = form(t("event.own.join"), join, name?.element);
    entrance.querySelector("[type=submit]")?.setAttribute("data-key", "join");
    return [entrance, !player && !loggedOutAccount() && logInButton("quiet")];
  }
}
