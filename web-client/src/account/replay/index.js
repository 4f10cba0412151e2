// `?page=replay&match=ID`, with `player` for whom it is about, or `seat` for what one player saw.

import { gameName, loadGame, preloadGame } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { field, placeholder } from "../../ui/controls.js";
import { fill, h, reducedMotion } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { nameText } from "../../ui/names.js";
import { setTitle } from "../../ui/navigation.js";
import { loadStyles } from "../../ui/styles.js";
import { toastError } from "../../ui/toast.js";
import { formatMoment, query } from "../format.js";
import { loadBoardsAndParts } from "../game-parts.js";
import { about, heading, markSubject } from "./about.js";
import { Playhead } from "./playhead.js";
import { keyGuide, Transport } from "./transport.js";
import { withTwins } from "./twins.js";

/** @typedef {import("../types.js").Match} Match */
/** @typedef {import("../types.js").Replay} Replay */
/** @typedef {import("../../games/types.js").GameClient} GameClient */

addStrings({
  "replay.seat": ["Seen by", "시점"],
  "replay.seat.all": ["Everyone", "전체"],
  "replay.seat.spectator": ["A spectator", "관전자"],
  "replay.gone": [
    "This replay is no longer kept, only its result.",
    "리플레이 보관 기간이 지났어요. 결과만 남아 있어요.",
  ],
  "replay.sealed": [
    "This daily board is still being played. Its replay opens on {when}.",
    "아직 진행 중인 오늘의 판이에요. 리플레이는 {when}에 열려요.",
  ],
});

/**
 * @param {() => number} now
 * @param {(seat: number) => void} watched
 * @returns {import("../types.js").ReplayHost}
 */
function readOnlyHost(now, watched) {
  /** @returns {Promise<import("../../net/types.js").Reply>} */
  const refuse = async () => ({ type: "error", code: "not_playing" });
  const ignore = () => {};
  return {
    replay: true,
    now,
    watched,
    send: refuse,
    play: refuse,
    post: ignore,
    restart: ignore,
    openOptions: ignore,
    latency: () => 0,
    isHost: () => false,
    mayInterrupt: () => false,
  };
}

/** @param {Match} match @returns {import("../../net/types.js").Room} */
function roomOf({ match, game, options, results }) {
  const players = results.map(({ player, seat, bot = false }) => {
    return { ...player, seat, bot, online: true };
  });
  return { code: "", title: "", host: "", phase: "playing", game, options, match, players };
}

/** @param {string} match @param {string | null} seat @returns {Promise<Replay>} */
const loadReplay = (match, seat) => api("GET", `matches/${match}/replay${query({ seat })}`);

class Player {
  stage = h("div", { class: "replay-stage" });
  /** The game's own figures, once the end is reached. */
  figures = h("div", { class: "replay-figures" });
  /** @type {import("../types.js").ReplayView | undefined} */
  #view;
  #match;
  #client;
  #over;
  #subject;
  #onSubject;
  #ended = false;

  /**
   * @param {Match} match
   * @param {GameClient} client
   * @param {number} subject The seat whose board and figures are shown.
   * @param {(subject: number, seenBy: number | null) => void} onSubject
   */
  constructor(match, client, subject, onSubject) {
    this.#subject = subject;
    this.#onSubject = onSubject;
    this.#match = match;
    this.#client = client;
    this.#over = { match: match.match, results: match.results, summary: match.summary };
  }

  /** Mounts the game's view anew, at the start. @param {Replay} replay */
  open(replay) {
    this.destroy();
    const container = h("div", { class: "replay-view" });
    fill(this.stage, container);
    /** @type {Playhead | undefined} */
    let head;
    /** @param {number} seat */
    const watched = (seat) => {
      this.#subject = seat;
      this.#onSubject(seat, replay.seat);
      this.showFigures(this.#ended);
    };
    this.#view = this.#client.mount(
      container,
      readOnlyHost(() => head?.now ?? 0, watched),
    );
    const view = this.#view;
    head = new Playhead(replay, this.#client.createModel, view, roomOf(this.#match), this.#over);
    head.rewind();
    this.#subject = replay.seat ?? this.#subject;
    if (replay.seat === null) view.watch?.(this.#subject);
    this.#onSubject(this.#subject, replay.seat);
    return head;
  }

  /** @param {boolean} ended */
  showFigures(ended) {
    this.#ended = ended;
    fill(this.figures, ended && this.#view?.endScreen?.(this.#over).details);
  }

  destroy() {
    this.#view?.destroy();
  }
}

/**
 * @param {Match} match
 * @param {GameClient} client
 * @param {number | null} seat
 * @param {(replay: Replay) => void} show
 */
function seatField({ match, results }, { replayView }, seat, show) {
  const options = results.map((result) =>
    h("option", { value: result.seat, selected: result.seat === seat }, nameText(result.player)),
  );
  const noSeat = t(replayView === "spectator" ? "replay.seat.spectator" : "replay.seat.all");
  const select = h("select", null, h("option", { value: "" }, noSeat), options);
  let shown = select.value;
  select.addEventListener("change", async () => {
    const wanted = select.value;
    const replay = await loadReplay(match, wanted).catch(toastError);
    if (wanted !== select.value || !select.isConnected) return;
    if (replay) {
      shown = wanted;
      show(replay);
    }
    select.value = shown;
  });
  return field(t("replay.seat"), select);
}

/** That player's seat, else the winner's. @param {Match} match @param {string | null} playerId */
function openingSeat({ results }, playerId) {
  const [winner] = [...results].sort((a, b) => a.rank - b.rank);
  return (results.find(({ player }) => player.id === playerId) ?? winner).seat;
}

/**
 * In the address too, so that a copied link opens on the same person for anyone.
 * @param {HTMLElement} side @param {Match} match @param {number} subject @param {number | null} seenBy
 */
function showSubject(side, { match, results }, subject, seenBy) {
  if (results.length === 1) return;
  markSubject(side, subject);
  const player = seenBy === null ? results.find(({ seat }) => seat === subject)?.player.id : null;
  history.replaceState(history.state, "", query({ page: "replay", match, player, seat: seenBy }));
}

/** Why a match that exists cannot be watched. @param {Match} match @param {unknown} error */
function unwatchable({ sealed_until: until }, error) {
  if (Object(error).code === "offline") throw error;
  if (Object(error).code !== "sealed" || !until) return placeholder("planet", errorText(error));
  return placeholder("lock", t("replay.sealed", { when: formatMoment(until) }));
}

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container, params) {
  const id = params.get("match")?.trim() ?? "";
  if (!/^[\w-]+$/.test(id)) throw { code: "no_such_match" };
  /** @type {[Match, import("../types.js").Board[], import("../types.js").Config, void]} */
  const [match, boards, { role }] = await Promise.all([
    api("GET", `matches/${id}`),
    loadBoardsAndParts(),
    api("GET", "config"),
    loadStyles(new URL("./replay.css", import.meta.url), "account"),
  ]);
  match.results = withTwins(match.results);
  preloadGame(match.game);
  const replay = await (match.replay_kept
    ? loadReplay(id, params.get("seat")).catch((error) => unwatchable(match, error))
    : placeholder("planet", t("replay.gone")));
  const client = await loadGame(match.game, "edition" in replay ? replay.edition : undefined);
  if (!container.isConnected) return;
  setTitle(`${t("account.replay")} · ${gameName(match.game)}`);
  const side = h("aside", { class: "replay-side" }, about(match, client, boards, role === "admin"));
  const subject = openingSeat(match, params.get("player"));
  const player = new Player(match, client, subject, (seat, seenBy) =>
    showSubject(side, match, seat, seenBy),
  );
  const root = h("div", { class: "replay" }, heading(match, client), player.stage, side);
  fill(container, root);
  if (replay instanceof HTMLElement) return fill(player.stage, replay);

  const transport = new Transport(player.open(replay), (state) =>
    player.showFigures(state === "ended"),
  );
  player.stage.after(transport.element);
  if (match.results.length > 1 && client.replayView !== "same") {
    side.prepend(
      seatField(match, client, replay.seat, (other) => transport.follow(player.open(other))),
    );
  }
  side.append(player.figures, keyGuide());
  transport.setPlaying(!reducedMotion());
  return {
    destroy() {
      transport.destroy();
      player.destroy();
    },
  };
}
