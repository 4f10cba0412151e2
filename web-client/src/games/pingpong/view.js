// One ball after another: who drives the rally, when the next is served, and what is said.

import { currentPlayer } from "../../net/session.js";
import { placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { nameText, sentence } from "../../ui/names.js";
import { playSound } from "../../ui/sound.js";
import { OwnFlight, WatchedFlight } from "./flight.js";
import { Hand } from "./hand.js";
import { Hud, playImpact } from "./hud.js";
import { lostRank, PingPongModel } from "./model.js";

/** @typedef {import("./rally.js").Rally} Rally */
/** @typedef {import("../types.js").Over} Over */

const NEXT_BALL_MS = 1100;
/** Steps go on when frames do not, as in a hidden tab. */
const PUMP_MS = 25;
const AUDIBLE_IMPACT = 1.5;
const HARDEST_IMPACT = 32;
const CHEER_EVERY = 10;

export class PingPongView {
  #canvas = h("canvas");
  #court = h("div", { class: "pingpong-court", role: "img" }, this.#canvas);
  #hud = new Hud(() => this.#host.restart());
  #root = h("div", { class: "pingpong" }, this.#court, this.#hud.element);
  #cover = h("div", { class: "pingpong-cover" }, placeholder("loading", t("loading")));
  #life = new AbortController();
  #sizes = new ResizeObserver(() => this.#resize());
  #touch = matchMedia("(pointer: coarse)").matches;
  /** @type {import("./scene.js").Scene | undefined} */
  #scene;
  /** @type {PingPongModel | undefined} */
  #model;
  /** Unset before the serve and while offline. @type {OwnFlight | WatchedFlight | undefined} */
  #flight;
  /** @type {Hand | undefined} */
  #hand;
  #match = "";
  #plays = false;
  /** From a player's first serve until they sit out a whole ball, balls come by themselves. */
  #rolling = false;
  /** The coming ball was asked for, and does not come by itself. */
  #asked = false;
  /** Someone waits for the seat, so a turn is one ball. */
  #othersWait = false;
  /** @type {import("../types.js").RoomPlayer | undefined} */
  #player;
  #isRecord = false;
  #nextBallAt = Infinity;
  /** The seated player's last ball that was played, which the card shows. @type {Over | undefined} */
  #lastPlayed;
  /** Lets the end card come. @type {((value?: unknown) => void) | undefined} */
  #onStill;
  #frame = 0;
  #timer;
  #host;

  /** @param {HTMLElement} container @param {import("../types.js").ViewHost} host */
  constructor(container, host) {
    this.#host = host;
    this.#root.append(this.#cover);
    container.append(this.#root);
    this.#timer = setInterval(() => this.#advance(), PUMP_MS);
    const { signal } = this.#life;
    document.addEventListener("visibilitychange", () => this.#report(document.hidden), { signal });
    import("./scene.js").then(
      ({ Scene }) => this.#open(Scene),
      () => this.#fail("pingpong.no_scene"),
    );
  }

  /** @param {typeof import("./scene.js").Scene} Scene */
  #open(Scene) {
    if (this.#life.signal.aborted) return;
    try {
      this.#scene = new Scene(this.#canvas);
    } catch {
      return this.#fail("pingpong.no_webgl");
    }
    this.#cover.remove();
    this.#sizes.observe(this.#court);
    const loop = () => {
      this.#frame = requestAnimationFrame(loop);
      this.#draw();
    };
    this.#frame = requestAnimationFrame(loop);
  }

  /** @param {string} key */
  #fail(key) {
    fill(this.#root, h("div", { class: "pingpong-cover", role: "alert" }, h("p", null, t(key))));
  }

  #resize() {
    this.#scene?.resize(this.#court.clientWidth, this.#court.clientHeight);
    this.#draw();
  }

  /** @param {import("../types.js").Snapshot} snapshot */
  snapshot({ room, seat, state, over }) {
    const flying = this.#flight instanceof OwnFlight && room.match === this.#match && !state.end;
    this.#model = new PingPongModel(state);
    this.#match = room.match ?? "";
    this.#seat(seat !== null && !this.#host.replay);
    this.players(room);
    // The page is ahead of such a snapshot, and its steps are on their way.
    if (flying && this.#plays) return;
    this.#nextBallAt = Infinity;
    this.#isRecord = false;
    this.#launch();
    if (this.#inFlight) this.#report(document.hidden);
    if (over) this.#remember(over);
    if (state.end) this.#rolling = false;
    else if (this.#rolling && !state.served) this.#serve(this.#asked ? "serve" : "auto_serve");
  }

  /** @param {boolean} plays */
  #seat(plays) {
    this.#plays = plays;
    const court = this.#court;
    court.setAttribute("role", plays ? "application" : "img");
    court.setAttribute("aria-label", t(plays ? "pingpong.court" : "games.pingpong"));
    court.toggleAttribute("data-autofocus", plays);
    court.tabIndex = plays ? 0 : -1;
    this.#rolling &&= plays;
    if (!plays || this.#hand) return;
    this.#hud.loadBest(currentPlayer()?.id ?? "").catch(console.warn);
    this.#hand = new Hand(court, {
      onMove: () => this.#advance(),
      onPress: () => this.#press(),
      signal: this.#life.signal,
    });
  }

  /** Picks up from the server's state. */
  #launch() {
    const state = this.#model?.state;
    this.#flight = undefined;
    if (!state?.served || state.end) return;
    const dueAt = this.#host.now() + state.starts_in_ms;
    const onImpact = this.#strike.bind(this);
    this.#flight = this.#plays
      ? new OwnFlight(state, dueAt, onImpact, (move) => this.#stream(move))
      : new WatchedFlight(state, dueAt, onImpact);
  }

  /** @param {import("../types.js").Message} move */
  async #stream(move) {
    const flight = this.#flight;
    const reply = await this.#host.send(move, { quiet: true });
    // All that this flight sent after a refused path is refused too, so only the first counts.
    if (reply.type !== "error" || reply.code === "offline" || flight !== this.#flight) return;
    this.#model?.apply({ starts_in_ms: 0 });
    this.#launch();
  }

  /** @param {any} diff */
  diff(diff) {
    this.#model?.apply(diff);
    if (diff.served) this.#launch();
    else if (diff.end === "stalled") this.#flight = undefined;
    else if (diff.path && this.#flight instanceof WatchedFlight) {
      this.#flight.receive(diff.path, this.#host.now());
      if (diff.end && this.#host.replay) this.#flight.finish();
    }
  }

  /** @param {Over} over */
  over(over) {
    this.#remember(over);
    if (!this.#plays) return;
    this.#isRecord = this.#hud.record(over);
    playSound(this.#isRecord ? "win" : [{ hz: 240, to: 110, ms: 260, wave: "triangle" }]);
    this.#rolling = Boolean(this.#scene && this.#hand?.stirred && this.#keepsSeat);
    if (this.#rolling) this.#nextBallAt = this.#host.now() + NEXT_BALL_MS;
  }

  /** @param {Over} over */
  #remember(over) {
    const played = this.#model?.state.played;
    const samePlayer = this.#lastPlayed?.results[0].player.id === over.results[0].player.id;
    if (played || this.#host.replay) this.#lastPlayed = over;
    else if (!samePlayer) this.#lastPlayed = undefined;
    if (played && this.#plays) this.#hud.link(over);
  }

  /** @returns {import("../types.js").EndScreen} */
  endScreen() {
    const after = this.#isStill ? undefined : new Promise((resolve) => (this.#onStill = resolve));
    const instead = this.#lastPlayed;
    if (!instead) return { title: t("pingpong.unplayed"), unplayed: true, floats: true, after };
    const [{ player, score: n }] = instead.results;
    const key = this.#plays || this.#host.replay ? "pingpong.total" : "pingpong.theirs";
    return { title: t(key, { name: nameText(player), n }), instead, floats: true, after };
  }

  /** @param {import("../types.js").Room} room */
  players({ players }) {
    this.#player = players.find(({ seat }) => seat !== null);
    this.#othersWait = players.some(
      ({ seat, online, watching }) => seat === null && online && !watching,
    );
    if (this.#keepsSeat || this.#nextBallAt === Infinity) return;
    this.#nextBallAt = Infinity;
    this.#rolling = false;
  }

  /** @param {boolean} online */
  connection(online) {
    if (!online) this.#flight = undefined;
  }

  get #keepsSeat() {
    if (this.#host.inEvent) return false;
    return !this.#othersWait && Boolean(this.#player) && !this.#player?.watching;
  }

  get #inFlight() {
    return Boolean(this.#flight && !this.#flight.rally.end);
  }

  /** No ball is on its way, nor in the air, where a watcher sees it a little after its end. */
  get #isStill() {
    return !this.#rolling && !this.#inFlight;
  }

  #press() {
    const state = this.#model?.state;
    if (!this.#plays || !this.#scene || !state || this.#rolling) return;
    // A late swing must not hurry the next player.
    if (state.end && !this.#keepsSeat) return;
    this.#rolling = this.#asked = true;
    if (state.end) this.#host.restart();
    else if (!state.served) this.#serve("serve");
  }

  /** @param {"serve" | "auto_serve"} type */
  async #serve(type) {
    if (this.#hand) this.#hand.stirred = false;
    const reply = await this.#host.send({ type });
    if (reply.type === "error") this.#rolling = false;
  }

  /** Else the server would take the silence of a page that is gone for lag. @param {boolean} away */
  #report(away) {
    if (!this.#plays || this.#isStill || this.#model?.state.end) return;
    this.#host.send({ type: away ? "away" : "back" }, { quiet: true });
  }

  /** @param {number} impact @param {Rally} rally */
  #strike(impact, { ball, hits, steps, scored_on }) {
    if (impact < AUDIBLE_IMPACT) return;
    const strength = Math.min(1, impact / HARDEST_IMPACT);
    playImpact(strength);
    if (scored_on !== steps) return;
    this.#scene?.strike(ball, strength, this.#host.now());
    if (hits % CHEER_EVERY === 0) playSound("turn");
  }

  #advance() {
    const now = this.#host.now();
    this.#hand?.advance(now);
    const flight = this.#flight;
    if (flight instanceof WatchedFlight) flight.advance(now);
    else if (this.#hand && this.#scene) flight?.advance(now, this.#hand.place);
    if (this.#isStill) this.#onStill?.();
    if (now < this.#nextBallAt) return;
    this.#nextBallAt = Infinity;
    // Someone who is reading Help or typing has not asked for another ball.
    this.#rolling = !document.querySelector("dialog[open], input:focus");
    this.#asked = false;
    if (this.#rolling) this.#host.restart();
  }

  #draw() {
    this.#advance();
    const [state, flight, now] = [this.#model?.state, this.#flight, this.#host.now()];
    if (!state) return;
    const rally = flight?.rally ?? state;
    const { ball, paddle } = flight?.pose(now) ?? state;
    const idle = !flight || rally.end || now < flight.dueAt;
    const held = this.#plays && idle ? this.#hand?.place : null;
    // Like the card, the court passes over a ball that nobody played.
    const passedOver = Boolean(state.end) && !state.played && this.#isStill && !this.#host.replay;
    const hits = passedOver ? (this.#lastPlayed?.results[0].score ?? 0) : rally.hits;
    this.#scene?.draw({ ball, paddle: held ?? paddle }, hits, now);
    const stuck = !state.served && !state.end && this.#othersWait;
    this.#hud.skip.hidden = !(stuck && this.#host.mayInterrupt());
    if (state.served && !passedOver) {
      this.#hud.draw(hits, this.#plays, this.#call(rally, now), lostRank(state));
    } else this.#hud.draw(hits, this.#plays, this.#prompt(state));
  }

  /** Who is to serve. @param {import("./model.js").State} state */
  #prompt({ end }) {
    if (this.#rolling || !this.#player || (end && !this.#keepsSeat)) return [];
    if (!this.#plays) return ["", sentence("pingpong.waiting", this.#player)];
    return [t(`pingpong.serve.${this.#touch ? "touch" : "mouse"}`), t("pingpong.tip")];
  }

  /** The countdown, or how the ball ended. @param {Rally} rally @param {number} now */
  #call({ end, hits, steps }, now) {
    if (end && this.#isRecord) return [t("pingpong.record", { n: hits }), t(`pingpong.end.${end}`)];
    if (end) return [t(`pingpong.end.${end}`)];
    const wait = this.#flight instanceof OwnFlight ? this.#flight.dueAt - now : 0;
    return wait > (steps > 0 ? 0 : 1000) ? [String(Math.ceil(wait / 1000))] : [];
  }

  destroy() {
    this.#report(true);
    this.#life.abort();
    this.#sizes.disconnect();
    clearInterval(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.#flight = undefined;
    this.#scene?.destroy();
  }
}
