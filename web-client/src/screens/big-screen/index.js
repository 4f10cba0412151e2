// An event on a projector: `?event=CODE&screen=1`. It only reads, so it needs no player or socket.
import { meetGames } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { placeholder } from "../../ui/controls.js";
import { fill } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { loadStyles } from "../../ui/styles.js";
import { numberNamesakes } from "../event/news.js";
import { refusalScreen } from "../refusal.js";
import { WakeLock } from "../room/wake-lock.js";
import { readRoomCode } from "../room-code.js";
import "./strings.js";
import { BigScreen } from "./view.js";

const POLL_MS = 1000;
/** One lost answer is not worth alarming a room. */
const QUIET_FAILURES = 1;

/** @type {import("../types.js").Mount} */
export async function mount(container, params) {
  const code = readRoomCode(params.get("event") ?? "");
  if (!/^\w+$/.test(code)) throw { code: "no_such_event" };
  const [{ linkForFriends, qrCode }] = await Promise.all([
    import("../sharing/index.js"),
    loadStyles(new URL("./big-screen.css", import.meta.url), "big-screen"),
    loadStyles(new URL("./scenes.css", import.meta.url), "big-screen"),
  ]);
  const link = await linkForFriends(`?event=${code}`);
  const wakeLock = new WakeLock();
  /** @type {BigScreen | undefined} */
  let screen;
  let failures = 0;
  let timer = 0;
  let ended = false;

  /** @param {import("./parts.js").GameEvent} event */
  async function show(event) {
    const met = meetGames(event.rounds.map(({ game }) => game));
    if (!screen) await met;
    if (ended) return;
    failures = 0;
    numberNamesakes(event);
    if (!screen) {
      screen = new BigScreen(event, { ...link, qr: qrCode(link.url) });
      fill(container, screen.element);
    }
    screen.showConnection(true);
    screen.show(event);
    if (event.phase !== "over") wakeLock.keep(true);
  }

  /** The last picture stays up through a restart. @param {import("../../net/api.js").ApiError} error */
  function fail(error) {
    if (ended) return;
    if (error.code === "no_such_event") {
      destroy();
      fill(container, refusalScreen(error));
    } else if (screen) screen.showConnection(++failures <= QUIET_FAILURES);
    else if (failures++ === 0) fill(container, placeholder("loading", t("big.offline")));
  }

  async function poll() {
    const due = performance.now() + POLL_MS;
    if (!document.hidden || !screen) await api("GET", `events/${code}`).then(show, fail);
    if (!ended) timer = setTimeout(poll, due - performance.now());
  }

  function destroy() {
    ended = true;
    clearTimeout(timer);
    wakeLock.destroy();
    screen?.destroy();
  }

  await poll();
  return { destroy };
}
