// `?page=events`: the form that sets an event up.
import { gameName, loadGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { admitsGuests, isBanned, loadPlayer } from "../../net/session.js";
import { button, iconButton } from "../../ui/controls.js";
import { confirmDialog, form } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { getPref, setPref, TAB } from "../../ui/prefs.js";
import { announce, toastError } from "../../ui/toast.js";
import { emblem } from "../emblem.js";
import { logInButton } from "../logged-out.js";
import { nicknameField } from "../nickname.js";
import { refusalScreen } from "../refusal.js";
import { eventFields, throwAsEvents } from "./fields.js";
import { nightsOf } from "./nights.js";
import { card, keepingFocus } from "./redraw.js";
import { chooseRound, learnGames, MOST_ROUNDS, roundLabel } from "./rounds.js";

/** @typedef {import("./rounds.js").RoundChoice} RoundChoice */
/** @typedef {import("./nights.js").Night} Night */

addStrings({
  "event.setup": ["Host an event", "이벤트 열기"],
  "event.setup.pitch": [
    "A game night or a tournament, for a few friends or a hall. Everyone is seated for you, round after round.",
    "몇 명이든 수백 명이든 함께하는 게임의 밤과 대회. 라운드마다 자리는 알아서 정해져요.",
  ],
  "event.setup.nights": ["Take a ready-made night", "준비된 구성으로 시작"],
  "event.setup.count": ["{n} {n|round|rounds}", "{n}개 라운드"],
  "event.setup.none": [
    "No rounds yet. Take a ready-made night, or add your own.",
    "아직 라운드가 없어요. 준비된 구성을 고르거나 직접 추가하세요.",
  ],
  "event.setup.replace": ["Replace your rounds?", "라운드를 바꿀까요?"],
  "event.setup.replace.about": [
    "The rounds that you have put together will be lost.",
    "직접 구성한 라운드는 사라져요.",
  ],
  "event.setup.replace.yes": ["Replace", "바꾸기"],
  "event.setup.earlier": ["Move round {n} up", "{n}라운드를 위로"],
  "event.setup.later": ["Move round {n} down", "{n}라운드를 아래로"],
  "event.setup.change": ["Change round {n}", "{n}라운드 바꾸기"],
  "event.setup.drop": ["Drop round {n}", "{n}라운드 빼기"],
  "event.setup.moved": ["{game} is now round {n}.", "{game}: 이제 {n}라운드예요."],
  "event.setup.create": ["Create the event", "이벤트 만들기"],
});

/** @param {unknown} a @param {unknown} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class RoundsEditor {
  element = card("plan");
  #nights;

  /** @param {RoundChoice[]} rounds @param {Night[]} nights */
  constructor(rounds, nights) {
    this.#nights = nights;
    this.rounds = rounds;
    this.#set(rounds);
  }

  /** @param {RoundChoice[]} rounds */
  #set(rounds) {
    this.rounds = rounds;
    const add = button(t("event.round.add"), {
      icon: "plus",
      "data-key": "add-round",
      disabled: rounds.length >= MOST_ROUNDS,
      onclick: () => this.#choose(t("event.round.add"), this.rounds.length),
    });
    const rows = rounds.map((round, index) => this.#row(round, index));
    const nights = this.#nights.map((night, index) => this.#night(night, index));
    const label = t("event.setup.nights");
    keepingFocus(() =>
      fill(
        this.element,
        h("h2", null, label),
        h("div", { class: "event-nights", role: "group", "aria-label": label }, nights),
        h("h2", null, t("event.rounds")),
        rows.length > 0
          ? h("ol", { class: "event-list event-rounds" }, rows)
          : h("p", { class: "dim" }, t("event.setup.none")),
        h("div", { class: "row" }, add),
      ),
    );
  }

  /** @param {Night} night @param {number} index */
  #night({ name, rounds }, index) {
    const onclick = async () => {
      const own =
        this.rounds.length > 0 && !this.#nights.some((any) => isSame(any.rounds, this.rounds));
      const [title, about] = [t("event.setup.replace"), t("event.setup.replace.about")];
      if (!own || (await confirmDialog(title, about, t("event.setup.replace.yes"))))
        this.#set(rounds);
    };
    const chosen = isSame(rounds, this.rounds);
    return h(
      "button",
      { type: "button", "data-key": `night-${index}`, "aria-pressed": chosen, onclick },
      h("span", { class: "row" }, [...new Set(rounds.map(({ game }) => game))].map(emblem)),
      h("b", null, t(`event.night.${name}`)),
      h("small", null, t("event.setup.count", { n: rounds.length })),
    );
  }

  /** @param {RoundChoice} round @param {number} index */
  #row(round, index) {
    const n = index + 1;
    /** @param {string} picture @param {string} name @param {(() => unknown) | false} onclick */
    const tool = (picture, name, onclick) =>
      iconButton(picture, t(`event.setup.${name}`, { n }), {
        kind: "small quiet",
        "data-key": `${name}-${n}`,
        disabled: !onclick,
        onclick: onclick || null,
      });
    const tools = [
      tool("up", "earlier", index > 0 && (() => this.#move(index, index - 1))),
      tool("down", "later", n < this.rounds.length && (() => this.#move(index, index + 1))),
      tool("edit", "change", () => this.#choose(t("event.round", { n }), index)),
      tool("close", "drop", () => this.#set(this.rounds.filter((_, i) => i !== index))),
    ];
    return h("li", null, roundLabel(round, n), h("span", { class: "event-tools" }, tools));
  }

  /** The focus goes with the round. @param {number} from @param {number} to */
  #move(from, to) {
    const rounds = [...this.rounds];
    [rounds[from], rounds[to]] = [rounds[to], rounds[from]];
    this.#set(rounds);
    const [onward, back] = (to < from ? ["earlier", "later"] : ["later", "earlier"]).map((name) =>
      this.element.querySelector(`[data-key="${name}-${to + 1}"]:enabled`),
    );
    /** @type {HTMLElement | null} */ (onward ?? back)?.focus();
    announce(t("event.setup.moved", { game: gameName(rounds[to].game), n: to + 1 }));
  }

  /** @param {string} title @param {number} index */
  #choose(title, index) {
    return chooseRound(title, this.rounds[index] ?? null, (round) => {
      const rounds = [...this.rounds];
      rounds[index] = round;
      this.#set(rounds);
    }).catch(toastError);
  }
}

/** @param {HTMLElement} container @returns {Promise<import("../types.js").Screen | void>} */
export async function setUp(container) {
  /** @type {import("./fields.js").Basics & {rounds: RoundChoice[]}} */
  const blank = { title: "", starts_at: null, pause_s: null, rounds: [] };
  // A reload, a log-in or a change of language loses nothing.
  const draft = getPref("event_draft", blank, TAB);
  const nights = nightsOf(await loadGames());
  const [player] = await Promise.all([
    loadPlayer(),
    learnGames([draft, ...nights].flatMap(({ rounds }) => rounds)),
  ]);
  if (!container.isConnected) return;
  if (isBanned()) throw { code: "banned" };
  setTitle(t("event.setup"));
  if (!player && !admitsGuests())
    return fill(container, refusalScreen({ code: "guests_closed" }, logInButton("primary")));

  const fields = eventFields(draft);
  const editor = new RoundsEditor(draft.rounds, nights);
  const name = player ? null : nicknameField();
  let created = false;
  const keepDraft = () =>
    setPref("event_draft", created ? null : { ...fields.typed(), rounds: editor.rounds }, TAB);

  const create = async () => {
    const { title, starts_at: startsAt, pause_s: pause } = fields.read();
    const { rounds } = editor;
    if (rounds.length === 0) throw { code: "no_rounds" };
    if (startsAt && startsAt < Date.now()) throw { code: "past_start", field: "starts_at" };
    await name?.submit();
    const body = { title, rounds, starts_at: startsAt ?? undefined, pause_s: pause ?? undefined };
    const { code } = await api("POST", "events", body).catch(throwAsEvents);
    created = true;
    navigate(`?event=${code}`, { replace: true });
  };
  const basics = card("basics", fields.title, name?.element);
  const content = form(
    t("event.setup.create"),
    create,
    basics,
    editor.element,
    card("times", fields.times),
  );
  content.querySelector("[type=submit]")?.setAttribute("data-key", "create");
  const pitch = h("p", { class: "dim" }, t("event.setup.pitch"));
  const head = h("header", { class: "event-words" }, h("h1", null, t("event.setup")), pitch);
  fill(container, h("div", { class: "page event-setup" }, head, content));

  addEventListener("pagehide", keepDraft);
  return {
    destroy() {
      removeEventListener("pagehide", keepDraft);
      keepDraft();
    },
  };
}
