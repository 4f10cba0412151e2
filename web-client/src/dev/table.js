// Every seat and a spectator side by side, and the controls of their match.
import { button } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText, t } from "../ui/i18n.js";
import { fitScreens, SIZES } from "./layout.js";
import { rejoin, startMatch } from "./match.js";
import { note, notes } from "./notes.js";
import { Pane } from "./pane.js";

/**
 * @typedef {object} TableListener
 * @property {(title?: string, fault?: string) => void} fault Of the match; nothing once there is none.
 * @property {(fault: string) => void} viewFault
 */

/** @param {string} label @param {[value: string, label: string][]} items @param {string} chosen @param {(value: string) => void} choose */
function picker(label, items, chosen, choose) {
  const rows = items.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const select = h("select", { disabled: items.length < 2 }, rows);
  select.addEventListener("change", () => choose(select.value));
  return h("label", { class: "dev-picker" }, h("span", null, label), select);
}

export class Table {
  element = h("div", { class: "dev-table" });
  /** @type {Pane[]} */
  #panes = [];
  /** One change at a time. @type {Promise<unknown>} */
  #work = Promise.resolve();
  #spectator;
  #game;
  #client;
  #listener;

  /**
   * @param {import("../games/types.js").GameEntry} game
   * @param {import("../games/types.js").GameClient} client
   * @param {TableListener} listener
   */
  constructor(game, client, listener) {
    this.#game = game;
    this.#client = client;
    this.#listener = listener;
    this.#spectator = this.#pane(null);
    this.element.append(this.#spectator.element);
    if (notes.game !== game.id) note({ game: game.id, seats: ["", ""], options: {} });
    this.#setSeats(notes.seats.length);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** A change of the rules takes a new match. After any other, the last one goes on. */
  open() {
    if (!notes.room || notes.edition !== this.#game.edition) return this.#restart();
    this.#arrange();
    this.#work = rejoin(this.#panes, this.#spectator).catch(() => void this.#restart());
  }

  controls() {
    const { min_seats: least, max_seats: most, options = [] } = this.#game;
    const counts = Array.from({ length: most - least + 1 }, (_, i) => String(least + i));
    const raw = button(t("dev.raw"), { icon: "eye", "aria-pressed": notes.raw });
    raw.addEventListener("click", () => {
      note({ raw: !notes.raw });
      raw.setAttribute("aria-pressed", String(notes.raw));
      this.#fit();
    });
    return [
      button(t("dev.new"), { kind: "primary", icon: "refresh", onclick: () => this.#restart() }),
      picker(
        t("dev.seats"),
        counts.map((count) => [count, count]),
        String(notes.seats.length),
        (count) => this.#restart(() => this.#setSeats(Number(count))),
      ),
      options.length > 0 &&
        button(t("dev.options"), { icon: "settings", onclick: () => this.#askOptions() }),
      picker(
        t("dev.size"),
        Object.keys(SIZES).map((size) => [size, t(`dev.${size}`)]),
        notes.size,
        (size) => {
          note({ size: size === "laptop" ? size : "phone" });
          this.#fit();
        },
      ),
      raw,
    ];
  }

  /** @param {number} wanted */
  #setSeats(wanted) {
    const { min_seats: least, max_seats: most, bots } = this.#game;
    const length = Math.max(least, Math.min(most, wanted));
    note({ seats: Array.from({ length }, (_, seat) => (bots && notes.seats[seat]) || "") });
  }

  /** @param {number | null} seat */
  #pane(seat) {
    const { fault, viewFault } = this.#listener;
    /** @param {import("../net/types.js").Message} message */
    const message = (message) => {
      if (message.type === "void") fault(t("dev.void"), message.fault);
      else if (message.type === "room" && message.room.phase === "playing") fault();
    };
    if (seat === null || !this.#game.bots) return new Pane(seat, { message, viewFault });
    /** @param {string} level */
    const choose = (level) =>
      this.#restart(() => note({ seats: notes.seats.map((old, i) => (i === seat ? level : old)) }));
    return new Pane(seat, { message, viewFault }, { level: notes.seats[seat], choose });
  }

  /** A frame that is moved would load again, so panes only come and go. */
  #arrange() {
    for (const pane of this.#panes.splice(notes.seats.length)) pane.element.remove();
    notes.seats.forEach((level, seat) => {
      if (!this.#panes[seat]) {
        this.#panes[seat] = this.#pane(seat);
        this.#spectator.element.before(this.#panes[seat].element);
      }
      if (level) this.#panes[seat].showBot();
      else this.#panes[seat].open();
    });
    this.#spectator.open();
    this.#fit();
  }

  #fit() {
    const { offsetWidth, offsetHeight } = this.element;
    for (const [name, value] of Object.entries(fitScreens(offsetWidth, offsetHeight, notes)))
      this.element.style.setProperty(name, value);
    this.element.classList.toggle("raw", notes.raw);
  }

  #options() {
    return this.#client.optionsFromUrl(new URLSearchParams(notes.options));
  }

  #askOptions() {
    const form = this.#client.optionsForm(this.#options());
    const submit = () => {
      const options = this.#client.optionsToUrl(form.read());
      this.#restart(() => note({ options }));
    };
    openForm(t("dev.options"), t("dev.new"), submit, form.element);
  }

  /** @param {() => void} [change] */
  #restart(change) {
    const start = () => startMatch(this.#game, this.#options(), this.#panes, this.#spectator);
    this.#work = this.#work.then(async () => {
      change?.();
      this.#listener.fault();
      this.#arrange();
      try {
        await start().catch((refusal) => {
          // The rules no longer take an option that was chosen under the ones before.
          if (!(refusal.field in notes.options)) throw refusal;
          note({ options: {} });
          return start();
        });
      } catch (refusal) {
        // The `void` before it has said where.
        if (Object(refusal).code !== "game_failed")
          this.#listener.fault(t("dev.unstarted"), errorText(refusal));
      }
    });
    return this.#work;
  }
}
