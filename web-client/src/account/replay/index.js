// `?page=replay&match=ID`, with `seat` for what one player saw.

import { gameName, loadGame } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { field, placeholder } from "../../ui/controls.js";
import { fill, h, reducedMotion } from "../../ui/dom.js";
import { addStrings, errorText, t } from "../../ui/i18n.js";
import { nameText } from "../../ui/names.js";
import { setTitle } from "../../ui/navigation.js";
import { loadStyles } from "../../ui/styles.js";
import { toastError } from "../../ui/toast.js";
import { loadBoards } from "../boards.js";
import { formatMoment, query } from "../format.js";
import { about, heading } from "./about.js";
import { Playhead } from "./playhead.js";
import { keyGuide, Transport } from "./transport.js";
import { withTwins } from "./twins.js";

/** @typedef {import("../types.js").Match} Match */
/** @typedef {import("../types.js").Replay} Replay */
/** @typedef {import("../../games/types.js").GameClient} GameClient */

addStrings({
  "replay.seat": ["Seen by", "시점"],
  "replay.seat.all": ["Everyone", "전체"],
  "replay.gone": [
    "This replay is no longer kept, only its result.",
    "리플레이 보관 기간이 지났어요. 결과만 남아 있어요.",
  ],
  "replay.sealed": [
    "This daily board is still being played. Its replay opens on {when}.",
    "아직 진행 중인 오늘의 판이에요. 리플레이는 {when}에 열려요.",
  ],
});

/** @param {() => number} now @returns {import("../../games/types.js").ViewHost} */
function readOnlyHost(now) {
  /** @returns {Promise<import("../../net/types.js").Reply>} */
  const refuse = async () => ({ type: "error", code: "not_playing" });
  const ignore = () => {};
  return {
    replay: true,
    now,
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
  /** @type {import("../../games/types.js").View | undefined} */
  #view;
  #match;
  #client;
  #over;

  /** @param {Match} match @param {GameClient} client */
  constructor(match, client) {
    this.#match = match;
    this.#client = client;
    this.#over = { match: match.match, results: match.results, summary: match.summary };
  }

  /** Mounts the game's view anew. It shows nothing until its playhead has moved. @param {Replay} replay */
  open(replay) {
    this.destroy();
    const container = h("div", { class: "replay-view" });
    fill(this.stage, container);
    /** @type {Playhead | undefined} */
    let head;
    const view = this.#client.mount(
      container,
      readOnlyHost(() => head?.now ?? 0),
    );
    this.#view = view;
    head = new Playhead(replay, this.#client.createModel, view, roomOf(this.#match), this.#over);
    return head;
  }

  /** @param {string} state */
  showFigures(state) {
    fill(this.figures, state === "ended" && this.#view?.endScreen?.(this.#over).details);
  }

  destroy() {
    this.#view?.destroy();
  }
}

/** @param {Match} match @param {number | null} seat @param {(replay: Replay) => void} show */
function seatField({ match, results }, seat, show) {
  const options = results.map((result) =>
    h("option", { value: result.seat, selected: result.seat === seat }, nameText(result.player)),
  );
  const select = h("select", null, h("option", { value: "" }, t("replay.seat.all")), options);
  let shown = select.value;
  select.addEventListener("change", async () => {
    const wanted = select.value;
    const replay = await loadReplay(match, wanted).catch(toastError);
    if (wanted !== select.value || !select.isConnected) return;
    if (replay) {
      shown = wanted;
      history.replaceState(null, "", query({ page: "replay", match, seat: wanted }));
      show(replay);
    }
    select.value = shown;
  });
  return field(t("replay.seat"), select);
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
    loadBoards(),
    api("GET", "config"),
    loadStyles(new URL("./replay.css", import.meta.url), "account"),
  ]);
  match.results = withTwins(match.results);
  const [client, replay] = await Promise.all([
    loadGame(match.game),
    match.replay_kept
      ? loadReplay(id, params.get("seat")).catch((error) => unwatchable(match, error))
      : placeholder("planet", t("replay.gone")),
  ]);
  if (!container.isConnected) return;
  setTitle(`${t("account.replay")} · ${gameName(match.game)}`);
  const player = new Player(match, client);
  const side = h("aside", { class: "replay-side" }, about(match, client, boards, role === "admin"));
  const root = h("div", { class: "replay" }, heading(match, client), player.stage, side);
  fill(container, root);
  if (replay instanceof HTMLElement) return fill(player.stage, replay);

  const head = player.open(replay);
  head.rewind();
  const transport = new Transport(head, (state) => player.showFigures(state));
  player.stage.after(transport.element);
  if (match.results.length > 1) {
    side.prepend(seatField(match, replay.seat, (other) => transport.follow(player.open(other))));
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
