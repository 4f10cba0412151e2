// The organiser's controls. Only they poll the whole event, for its players and tables.
import { meetGames } from "../../games/registry.js";
import { button } from "../../ui/controls.js";
import { closeDialogs, confirmDialog, openForm } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { command, readEvent, send } from "./commands.js";
import { eventFields, throwAsEvents } from "./fields.js";
import { inviteParts } from "./head.js";
import { newsForStranger } from "./news.js";
import { obstacle, obstacleLine, timingOf, whenLine } from "./next-round.js";
import { card, keepingFocus, redraw } from "./redraw.js";
import { Roster } from "./roster.js";
import { knownGame, roundLabel } from "./rounds.js";
import { TableList } from "./table-list.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */

addStrings({
  "event.run": ["You organise this event", "내가 주최하는 이벤트"],
  "event.run.start": ["Start round {n}", "{n}라운드 시작"],
  "event.run.early": ["Start round {n} now", "{n}라운드 지금 시작"],
  "event.run.word": ["It starts when you say so.", "버튼을 누르면 시작해요."],
  "event.run.nobody": ["Waiting for the first player.", "첫 참가자를 기다리고 있어요."],
  "event.run.edit": ["Title and times", "이름과 시간"],
  "event.run.finish": ["Finish the event", "이벤트 끝내기"],
  "event.run.finish.about": [
    "The standings become final, and {n} {n|round is|rounds are} not played.",
    "지금 순위가 최종 순위가 되고, 남은 라운드 {n}개는 하지 않아요.",
  ],
  "event.run.delete": ["Call the event off", "이벤트 취소"],
  "event.run.delete.about": [
    "It is deleted, and its link and code stop working.",
    "이벤트가 삭제되고 링크와 코드도 쓸 수 없게 돼요.",
  ],
});

const POLL_MS = 1000;

export class Organiser {
  #round = h("div");
  #when = h("div");
  #start = h("div", { class: "stack" });
  #tools = h("div", { class: "row" });
  #problem = h("p", { class: "problem", role: "alert" });
  controls = card("run", h("h2", null, t("event.run")), this.#problem);
  invite = card("invite");
  #timer = 0;
  #polling = false;
  #stale = false;
  #stopped = false;
  /** @type {GameEvent | undefined} */
  #event;
  #code;
  #clock;
  #onPoll;
  #roster;
  #tables;

  /**
   * @param {string} code
   * @param {import("./time.js").ServerClock} clock
   * @param {(event: GameEvent) => void} onPoll
   */
  constructor(code, clock, onPoll) {
    this.#onPoll = onPoll;
    this.#code = code;
    this.#clock = clock;
    /** @param {string} action @param {object} body */
    const act = (action, body) => this.#act(action, body);
    this.#roster = new Roster(act);
    this.#tables = new TableList(act);
    this.lists = [this.#tables.element, this.#roster.element];
    this.controls.append(this.#round, this.#when, this.#start, this.#tools);
    this.invite.hidden = true;
    inviteParts(code).then((parts) => {
      fill(this.invite, h("h2", null, t("event.invite.title")), parts);
      this.invite.querySelector("[autofocus]")?.removeAttribute("autofocus");
    }, console.warn);
  }

  destroy() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    closeDialogs("[data-organisers]");
    for (const element of [this.controls, this.invite, ...this.lists]) element.remove();
  }

  /** Polls now, or again as soon as the poll that is under way has been answered. */
  async refresh() {
    this.#stale = true;
    if (this.#polling || this.#stopped) return;
    clearTimeout(this.#timer);
    this.#polling = true;
    this.#stale = false;
    if (!document.hidden || !this.#event) await this.#poll();
    this.#polling = false;
    if (!this.#stopped) this.#timer = setTimeout(() => this.refresh(), this.#stale ? 0 : POLL_MS);
  }

  async #poll() {
    try {
      const event = await readEvent(this.#code);
      await meetGames(event.rounds.map(({ game }) => game));
      this.#problem.textContent = "";
      if (!this.#stopped && event.phase !== "over") keepingFocus(() => this.#show(event));
    } catch (error) {
      const text = errorText(error);
      if (this.#problem.textContent !== text) this.#problem.textContent = text;
    }
  }

  /** @param {string} action @param {object} [body] */
  async #act(action, body) {
    const done = await command(this.#code, action, body);
    await this.refresh();
    return done;
  }

  /** @param {GameEvent} event */
  #show(event) {
    this.#event = event;
    const { phase, round, rounds, next_at: nextAt, standings } = event;
    const playing = phase === "playing";
    const n = playing ? round : round + 1;
    const shown = rounds[n - 1];
    const anyone = standings.some(({ away }) => !away);
    const timing = timingOf(newsForStranger(event));
    this.invite.hidden = phase !== "waiting";
    redraw(this.#round, [shown, n, !knownGame(shown?.game)], () => shown && roundLabel(shown, n));
    const blocked = obstacle(event, true);
    redraw(this.#when, [timing, anyone, round < rounds.length, blocked], () => {
      if (blocked) return obstacleLine(blocked);
      return playing || (nextAt !== null && (anyone || this.#clock.until(nextAt) > 0))
        ? whenLine(timing, this.#clock, round < rounds.length)
        : h("p", { class: "dim" }, t(anyone ? "event.run.word" : "event.run.nobody"));
    });
    const label = t(nextAt === null ? "event.run.start" : "event.run.early", { n });
    const start = {
      icon: "play",
      kind: blocked ? "large" : "primary large",
      "data-key": "next",
      disabled: !anyone,
      onclick: () => this.#act("next", { round: n }),
    };
    redraw(this.#start, [playing, label, anyone, blocked], () => !playing && button(label, start));
    redraw(this.#tools, phase, () => [
      button(t("event.run.edit"), {
        icon: "settings",
        kind: "small",
        "data-key": "edit",
        onclick: () => this.#edit(),
      }),
      !playing &&
        button(t(phase === "waiting" ? "event.run.delete" : "event.run.finish"), {
          kind: "small danger",
          "data-key": "finish",
          onclick: () => this.#finish(),
        }),
    ]);
    this.#onPoll(event);
    this.#tables.show(event);
    this.#roster.show(event);
  }

  #edit() {
    if (!this.#event) return;
    const { title, starts_at: startsAt, pause_s, round } = this.#event;
    const before = { title, pause_s, starts_at: round === 0 ? startsAt : undefined };
    const fields = eventFields(before);
    const save = async () => {
      // A pause that is sent again would be counted anew.
      const changes = Object.entries(fields.read()).filter(
        ([key, value]) => value !== Object(before)[key],
      );
      if (changes.length > 0)
        await send(this.#code, "edit", Object.fromEntries(changes)).catch(throwAsEvents);
      this.refresh();
    };
    const dialog = openForm(t("event.run.edit"), t("event.save"), save, fields.title, fields.times);
    dialog.toggleAttribute("data-organisers");
  }

  async #finish() {
    if (!this.#event) return;
    const { round, rounds } = this.#event;
    const key = round === 0 ? "event.run.delete" : "event.run.finish";
    if (!(await confirmDialog(t(key), t(`${key}.about`, { n: rounds.length - round }), t(key))))
      return;
    if ((await command(this.#code, "finish")) && round === 0) navigate("./", { replace: true });
  }
}
