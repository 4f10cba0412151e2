// The middle of the table: the items to come, the one on the moon, the pile, and the rocket.
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { harm, moon, pile, rocket, tile } from "./art.js";
import { number } from "./model.js";

const ROCKET_HEIGHT_PX = 120;

export class Scene {
  deck = h("div", { class: "auction-deck" });
  pot = h("div", { class: "auction-pot" });
  #unsold = h("div", { class: "auction-reveal" });

  /** @param {(move: "take" | "pass", event: MouseEvent) => void} onMove */
  constructor(onMove) {
    // The labelled buttons do the same, so the keyboard skips these two.
    const shortcut = { type: "button", tabindex: -1 };
    this.item = h("button", { ...shortcut, class: "auction-item" });
    this.window = h("button", {
      ...shortcut,
      class: "auction-window",
      "aria-label": t("auction.window"),
    });
    this.item.addEventListener("click", (event) => onMove("take", event));
    this.window.addEventListener("click", (event) => onMove("pass", event));
    const hull = h("div", { class: "auction-wobble" }, rocket());
    this.rocket = h("div", { class: "auction-rocket" }, hull, this.window);
    const centre = h("div", { class: "auction-centre" }, moon(), this.item, this.#unsold);
    const sky = h("div", { class: "auction-sky" }, this.deck, centre, this.pot);
    this.element = h("div", { class: "auction-scene" }, sky);
  }

  /** @param {import("./model.js").State} state @param {number[]} hidden Empty while secret. */
  show({ item, pot, left }, hidden) {
    for (const part of [this.item, this.deck, this.pot]) part.hidden = item === null;
    this.#unsold.hidden = item !== null || hidden.length === 0;
    if (item === null) {
      fill(this.#unsold, h("div", null, hidden.map(tile)), h("p", null, t("auction.hidden")));
      return;
    }
    this.item.textContent = number(item);
    this.item.style.setProperty("--harm", harm(item));
    this.item.dataset.caption = t("auction.penalty");
    this.item.setAttribute("aria-label", t("auction.onSale", { item: number(item) }));
    const backs = Array.from({ length: Math.min(left, 3) }, () => h("span"));
    const toCome = t(left ? "auction.left" : "auction.last", { n: left });
    fill(this.deck, h("div", null, backs), h("p", null, toCome));
    fill(
      this.pot,
      pile(pot),
      h("p", null, pot > 0 ? t("auction.chips.more", { n: pot }) : t("auction.chips", { n: 0 })),
    );
  }

  /** @param {Element | undefined} dock @param {boolean} glide */
  moveRocket(dock, glide) {
    const { style, parentElement: table } = this.rocket;
    this.rocket.hidden = !dock;
    if (!dock || !table) return;
    const origin = table.getBoundingClientRect();
    const { x, y, width, height } = dock.getBoundingClientRect();
    const place = `${x + width / 2 - origin.x}px ${y + height / 2 - origin.y}px`;
    this.rocket.classList.toggle("glides", glide);
    style.translate = place;
    style.scale = String(height / ROCKET_HEIGHT_PX);
  }
}
