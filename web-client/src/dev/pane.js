// One seat's place on the page, or the spectator's: its screen, and the view as the server sent it.
import { DropInModel, fieldsOf } from "../games/dropin/model.js";
import { seatColor } from "../ui/colors.js";
import { placeholder } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { t } from "../ui/i18n.js";

/** @typedef {import("../net/types.js").Message} Message */
/** @typedef {Window & Pick<typeof import("./seat.js"), "enter" | "leave">} SeatWindow */

const ONE_LINE = 40;
const PLAYERS = ["", "easy", "normal", "hard"];

/** A long list or table gets a line for each member, which suits a board. @param {unknown} value */
function spell(value) {
  const text = JSON.stringify(value);
  if (text.length <= ONE_LINE || typeof value !== "object") return text;
  const isList = Array.isArray(value);
  const lines = Object.entries(Object(value)).map(
    ([key, member]) => `  ${isList ? "" : `${key}: `}${JSON.stringify(member)}`,
  );
  return [isList ? "[" : "{", lines.join(",\n"), isList ? "]" : "}"].join("\n");
}

export class Pane {
  #screen = h("div", { class: "dev-screen" });
  #raw = h("pre", { class: "dev-raw", tabindex: 0, role: "group" });
  #model = new DropInModel({});
  /** @type {Promise<SeatWindow> | undefined} */
  #frame;
  #title;
  #listener;

  /**
   * @param {number | null} seat
   * @param {object} listener
   * @param {(message: Message) => void} listener.message
   * @param {(fault: string) => void} listener.viewFault
   * @param {{level: string, choose: (level: string) => void}} [bot] Where the game has bots.
   */
  constructor(seat, listener, bot) {
    this.#listener = listener;
    this.#title = seat === null ? t("dev.spectator") : t("dev.seat", { n: seat });
    this.#raw.setAttribute("aria-label", t("dev.rawOf", { who: this.#title }));
    const choices = PLAYERS.map((value) =>
      h("option", { value, selected: value === bot?.level }, t(`dev.${value || "person"}`)),
    );
    const select = h("select", { "aria-label": t("dev.playedBy", { n: seat }) }, choices);
    select.addEventListener("change", () => bot?.choose(select.value));
    this.element = h(
      "section",
      { class: "dev-pane", "data-seat": seat ?? "none", style: { "--seat": seatColor(seat) } },
      h("header", null, h("h2", null, this.#title), bot && select),
      this.#screen,
      this.#raw,
    );
  }

  showBot() {
    this.#frame = undefined;
    fill(this.#screen, placeholder("bot", t("dev.botPlays")));
    fill(this.#raw);
  }

  /** Begins to load its screen. */
  open() {
    this.#frame ??= new Promise((resolve) => {
      const frame = h("iframe", { src: "dev-seat", title: this.#title });
      frame.addEventListener("load", () =>
        resolve(/** @type {SeatWindow} */ (frame.contentWindow)),
      );
      fill(this.#screen, frame);
    }).then((inside) => {
      inside.addEventListener("nolpan:view-fault", (/** @type {CustomEvent} */ { detail }) =>
        this.#listener.viewFault(detail),
      );
      return inside;
    });
    return this.#frame;
  }

  /** @param {import("../screens/room/link.js").Plan} plan */
  async enter(plan) {
    await (await this.open()).enter(plan, (message) => this.overhear(message));
  }

  async leave() {
    (await this.#frame)?.leave();
  }

  /** @param {Message} message */
  overhear(message) {
    this.#listener.message(message);
    // After a fault, the last view is what there is to go on.
    if (message.type === "room" && !message.room.voided)
      this.#model = new DropInModel(message.state ?? {});
    else if (message.type === "diff") this.#model.apply(message);
    else return;
    const changed = message.type === "diff" ? fieldsOf(message) : [];
    const lines = Object.entries(this.#model.state).map(([field, value]) =>
      h(changed.includes(field) ? "mark" : "span", null, `${field}: ${spell(value)}\n`),
    );
    fill(this.#raw, lines);
  }
}
