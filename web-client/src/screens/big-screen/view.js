// The frame of the big screen, and the scene that the event's phase puts in it.
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { morphChildren } from "../../ui/morph.js";
import { setTitle } from "../../ui/navigation.js";
import { OWN_LOGO, SITE_NAME } from "../../ui/site.js";
import { arrivalsScene } from "./arrivals.js";
import { podiumScene } from "./podium.js";
import { address, invitation, programme } from "./side.js";
import { standingsScene } from "./standings.js";
import { tablesScene } from "./tables.js";
import { tools } from "./tools.js";

/** @typedef {import("./parts.js").GameEvent} GameEvent */

const SCENES = {
  waiting: arrivalsScene,
  playing: tablesScene,
  between: standingsScene,
  over: podiumScene,
};
const TICK_MS = 200;
const SHORT_TITLE = 24;

export class BigScreen {
  #event;
  /** @type {import("./parts.js").Scene | undefined} */
  #scene;
  /** The server's clock less this page's. */
  #skewMs = 0;
  #ticker = setInterval(() => this.#drawHead(), TICK_MS);
  #lifetime = new AbortController();
  #title = h("h1");
  #offline = h("p", { class: "big-offline", role: "status" });
  #invitation = h("p", { class: "big-invitation" });
  #rounds = h("div", { class: "big-rounds" });
  #head = h("div", { class: "big-head" });
  #stage = h("div", { class: "big-stage" });

  /** @param {GameEvent} event @param {{url: string, isLocal: boolean, qr: Element}} link */
  constructor(event, { url, isLocal, qr }) {
    this.#event = event;
    this.element = h("div", { class: "big" });
    const logo = h("img", { src: OWN_LOGO || "icon.svg", alt: "" });
    /** @param {number} by */
    const turnPage = (by) => {
      for (const list of this.#scene?.lists ?? []) list.turn(by);
    };
    this.element.append(
      h(
        "header",
        null,
        this.#title,
        this.#offline,
        tools(this.element, event.code, turnPage, this.#lifetime.signal),
        h("p", { class: "big-brand" }, logo, h("span", null, SITE_NAME)),
      ),
      h("section", { class: "big-main" }, this.#head, this.#stage),
      h(
        "aside",
        { class: "big-join" },
        this.#invitation,
        qr,
        h("p", { class: "big-code" }, event.code),
        address(url),
        isLocal && h("p", { class: "big-local" }, t("big.local")),
      ),
      this.#rounds,
    );
  }

  /** @param {GameEvent} event */
  show(event) {
    const { phase, round } = this.#event;
    this.#event = event;
    this.#setClock(event.now);
    Object.assign(this.element.dataset, { phase: event.phase, round: event.round });
    if (!this.#scene || phase !== event.phase || round !== event.round) {
      this.#endScene();
      this.#scene = SCENES[event.phase](event);
      fill(this.#head);
      fill(this.#stage, this.#scene.element);
    }
    setTitle(event.title);
    this.#title.textContent = event.title;
    this.#title.classList.toggle("big-long", event.title.length > SHORT_TITLE);
    this.#invitation.textContent = invitation(event);
    morphChildren(this.#rounds, [programme(event)]);
    this.#drawHead();
    this.#scene.show(event);
  }

  /** @param {boolean} online */
  showConnection(online) {
    const text = online ? "" : t("big.offline");
    if (this.#offline.textContent !== text) this.#offline.textContent = text;
  }

  destroy() {
    this.#endScene();
    this.#lifetime.abort();
    clearInterval(this.#ticker);
  }

  /** Answers differ in how long they take, and a countdown must not stutter with them. @param {number} now */
  #setClock(now) {
    const skewMs = now - performance.now();
    if (Math.abs(skewMs - this.#skewMs) > 500) this.#skewMs = skewMs;
  }

  #drawHead() {
    const now = performance.now() + this.#skewMs;
    morphChildren(this.#head, this.#scene?.head(this.#event, now) ?? []);
  }

  #endScene() {
    this.#scene?.destroy?.();
    for (const list of this.#scene?.lists ?? []) list.destroy();
  }
}
