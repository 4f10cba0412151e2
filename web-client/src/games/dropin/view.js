// The View of a drop-in: it keeps the match, and has the game's view.js draw it after every change.
import { oncePerClick } from "../../ui/clicks.js";
import { confirmDialog } from "../../ui/dialog.js";
import { fill, h, reducedMotion } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { playSound } from "../../ui/sound.js";
import { announce, toast } from "../../ui/toast.js";
import { Countdowns } from "./countdown.js";
import { nodesOf, show } from "./elements.js";
import { faultNote, locate } from "./fault.js";
import { FocusHolder } from "./focus.js";
import { grid } from "./grid.js";
import { DropInModel, seatsToMove } from "./model.js";
import { outcomeOf, People, seats, status } from "./people.js";
import { shortcutFor } from "./shortcuts.js";
import { part, toolsFor } from "./tools.js";

/** @typedef {import("../types.js").Over} Over */
/** @typedef {import("../types.js").Room} Room */
/** @typedef {import("./types.js").Context} Context */

const LONGEST_DELAY_MS = 5000;
/** A move that crossed the end of the match, or a dropped connection, is not worth a message. */
const UNREMARKABLE = ["stale_match", "not_playing", "offline"];

export class DropInView {
  #model = new DropInModel({});
  /** @type {Record<string, any> | null} */
  #previous = null;
  /** @type {Room | undefined} */
  #room;
  /** @type {number | null} */
  #seat = null;
  /** @type {Over | undefined} */
  #over;
  #endedJustNow = false;
  #online = true;
  #people = new People();
  /** @type {Record<string, any>} */
  #local = {};
  /** Of each grid, in the order of drawing. @type {{x?: number, y?: number}[]} */
  #cursors = [];
  /** Moves that await their answer, by their text. @type {Map<string, Promise<boolean>>} */
  #sent = new Map();
  /** Set while view.js draws. @type {{changed: boolean, said: Node[]} | null} */
  #drawing = null;
  /** @type {import("./shortcuts.js").Shortcuts} */
  #shortcuts = {};
  #mounted = new AbortController();
  #frame = 0;
  #shownFault = "";
  #note = h("div", { class: "dropin-note" });
  #box = h("div", { class: "dropin-box" });
  #root;
  #focus;
  #countdowns;
  #host;
  #folder;

  /**
   * @param {HTMLElement} container
   * @param {import("../types.js").ViewHost} host
   * @param {import("./folder.js").Folder} folder
   */
  constructor(container, host, folder) {
    this.#host = host;
    this.#folder = folder;
    this.#root = part(folder, "dropin");
    this.#root.setAttribute("role", "region");
    this.#root.setAttribute("aria-label", folder.words.title());
    this.#focus = new FocusHolder(this.#root);
    const warn = () => this.#hasTurn() && this.#sound("tick");
    this.#countdowns = new Countdowns(this.#root, () => host.now(), warn);
    this.#box.append(this.#root, this.#note);
    container.append(this.#box);
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#mounted.signal });
  }

  /** @param {import("../types.js").Snapshot} snapshot */
  snapshot({ room, seat, state, over }) {
    if (room.match !== this.#room?.match) {
      this.#local = {};
      this.#people = new People();
      // What was typed or scrolled belongs to the match before.
      if (this.#room) this.#focus.around(() => fill(this.#root));
    }
    this.#room = room;
    this.#over = over;
    this.#endedJustNow = false;
    this.#model = new DropInModel(state);
    this.#previous = null;
    this.#people.update(room, over);
    const sitter = room.players.find((player) => player.seat === seat);
    this.#seat = seat !== null && this.#people.at(seat).id === sitter?.id ? seat : null;
    this.#countdowns.clear();
    if (!over) this.#countdowns.read(state);
    this.#draw();
  }

  /** @param {Record<string, any>} diff */
  diff(diff) {
    const hadTurn = this.#hasTurn();
    this.#previous = this.#model.state;
    this.#model.apply(diff);
    this.#countdowns.read(diff);
    const said = this.#draw(true);
    if (this.#hasTurn() && !hadTurn) {
      this.#sound("turn");
      said.push(new Text(t("dropin.yourTurn")));
    }
    this.#say(said);
  }

  /** @param {Room} room */
  players(room) {
    this.#room = room;
    this.#people.update(room, this.#over);
    this.#draw();
  }

  /** @param {Over} over */
  over(over) {
    this.#over = over;
    this.#endedJustNow = true;
    this.#countdowns.clear();
    if (this.#room) this.players(this.#room);
    // A cell would keep Enter from pressing "Play again".
    if (!this.#host.replay && document.activeElement?.matches(".dropin-cell"))
      this.#root.focus({ preventScroll: true });
    const own = over.results.find(({ seat }) => seat === this.#seat);
    if (own) this.#sound(own.rank === 1 ? "win" : "lose");
  }

  /** @param {boolean} online */
  connection(online) {
    this.#online = online;
    this.#draw();
  }

  /** @param {Over} over @returns {import("../types.js").EndScreen} */
  endScreen(over) {
    const folder = this.#folder;
    const context = { ...this.#context(false), over: outcomeOf(over) };
    const own = this.#muted(() => folder.view.ending?.(context)) ?? {};
    const { title, details, explain, ranking, delay = 0 } = own;
    const waits = delay > 0 && this.#endedJustNow && !reducedMotion();
    /** @param {import("./types.js").Child} content */
    const inPart = (content) => part(folder, "dropin-ending", content);
    return {
      title: title || undefined,
      ranking,
      details: details ? inPart(details) : undefined,
      explain: explain && ((result) => inPart(this.#muted(() => explain(result)))),
      after: waits
        ? new Promise((resolve) => setTimeout(resolve, Math.min(delay, LONGEST_DELAY_MS)))
        : undefined,
    };
  }

  destroy() {
    this.#room = undefined;
    this.#countdowns.clear();
    cancelAnimationFrame(this.#frame);
    this.#mounted.abort();
    this.#box.remove();
  }

  get #playing() {
    return this.#seat !== null && this.#online && !this.#over && !this.#host.replay;
  }

  /** Whether this seat alone is awaited. */
  #hasTurn() {
    const movers = seatsToMove(this.#model.state);
    return this.#playing && movers?.length === 1 && movers[0] === this.#seat;
  }

  /** @param {boolean} changed @returns {Context} */
  #context(changed) {
    const { state } = this.#model;
    const canMove = this.#playing && (seatsToMove(state)?.includes(this.#seat ?? -1) ?? true);
    let grids = 0;
    /** @type {Context} */
    const context = {
      ...toolsFor(this.#folder, this.#room?.options ?? {}, (call) => this.#handle(call)),
      state,
      previous: this.#previous,
      changed,
      seat: this.#seat,
      players: this.#people.list(),
      over: this.#over ? outcomeOf(this.#over) : null,
      replay: this.#host.replay,
      playing: this.#playing,
      canMove,
      local: this.#local,
      root: this.#root,
      reducedMotion: reducedMotion(),
      move: (type, fields) => this.#move({ ...fields, type }),
      redraw: () => void this.#draw(),
      name: this.#people.tag,
      seats: (options = {}) => seats(context, options),
      status: (words) => status(context, this.#people, words),
      countdown: this.#countdowns.element,
      timeLeft: this.#countdowns.left,
      grid: (options) => {
        this.#cursors[grids] ??= {};
        return grid(context, options, this.#cursors[grids++]);
      },
      keys: (shortcuts) => Object.assign(this.#shortcuts, shortcuts),
      confirm: async (question, yesLabel, text) => {
        const match = this.#room?.match;
        const yes = await confirmDialog(question, nodesOf(text), yesLabel);
        return yes && match === this.#room?.match && !this.#over;
      },
      sound: (sound) => this.#sound(sound),
      announce: (...words) => {
        const line = h("span", null, nodesOf(words));
        if (this.#drawing) this.#drawing.said.push(line);
        else this.#say([line]);
      },
    };
    return context;
  }

  /** @returns {Node[]} What view.js asked to have announced. */
  #draw(changed = false) {
    const { view, fault } = this.#folder;
    if (!this.#room) return [];
    if (fault) {
      this.#showFault(fault);
      return [];
    }
    // A view that asks for a draw as it draws gets one a frame.
    cancelAnimationFrame(this.#frame);
    if (this.#drawing) {
      this.#frame = requestAnimationFrame(() => this.#draw());
      return [];
    }
    const drawing = { changed, said: [] };
    this.#drawing = drawing;
    this.#shortcuts = {};
    try {
      const context = this.#context(changed);
      const content = view.default?.(context);
      if (content === undefined || content instanceof Promise)
        throw new Error("draw must return what to show, and cannot be async");
      this.#focus.around(() => show(this.#root, content));
      view.drawn?.(context);
      // A handler's fault stays up until the match moves on.
      if (changed || this.#root.inert) this.#showFault("");
      this.#root.inert = false;
    } catch (error) {
      this.#fail(error);
      // What it shows is out of date.
      this.#root.inert = true;
    }
    this.#drawing = null;
    return drawing.said;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const action = this.#playing && shortcutFor(this.#shortcuts, event);
    if (!action) return;
    event.preventDefault();
    this.#handle(() => action(event));
  }

  /** @param {() => unknown} call */
  #handle(call) {
    const draw = () => void this.#draw();
    try {
      const answer = call();
      if (answer instanceof Promise) answer.then(draw, (error) => this.#fail(error));
    } catch (error) {
      this.#fail(error);
    }
    draw();
  }

  /** Calls view.js for something other than the board. @template T @param {() => T} call */
  #muted(call) {
    this.#drawing = { changed: false, said: [] };
    try {
      return call();
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#drawing = null;
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#showFault(locate(error, this.#folder.base));
  }

  /** @param {string} fault */
  #showFault(fault) {
    if (fault === this.#shownFault) return;
    this.#shownFault = fault;
    fill(this.#note, fault ? faultNote(fault, fault === this.#folder.fault) : null);
  }

  /** @param {import("../types.js").Message} move */
  #move(move) {
    if (!this.#playing || !this.#room) return Promise.resolve(false);
    const text = JSON.stringify(move);
    const send = async () => {
      const reply = await this.#host.send(move, { quiet: true });
      this.#sent.delete(text);
      if (reply.type === "error" && !UNREMARKABLE.includes(reply.code))
        toast(this.#folder.words.refusal(reply), "bad");
      return reply.type === "ok";
    };
    const answer = this.#sent.get(text) ?? oncePerClick(text, send);
    this.#sent.set(text, answer);
    return answer;
  }

  /** @param {Parameters<typeof playSound>[0]} sound */
  #sound(sound) {
    if (this.#room && !this.#host.replay && this.#drawing?.changed !== false) playSound(sound);
  }

  /** @param {Node[]} lines */
  #say(lines) {
    if (lines.length > 0 && !this.#host.replay) announce(lines.flatMap((line) => [line, " "]));
  }
}
