// Co-op: the team's lives, who cleared how much, and each other's pointers.

import { seatColor } from "../../../ui/colors.js";
import { fill, h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { addIcons, icon } from "../../../ui/icons.js";
import { nameTag } from "../../../ui/names.js";
import { Cursors } from "./cursors.js";

const MOST_HEARTS = 5;
const MOST_NAMES = 6;

addIcons({ heart: "M12 20C5 15 3 12 3 9a4.6 4.6 0 0 1 9-1.5A4.6 4.6 0 0 1 21 9c0 3-2 6-9 11" });
addStrings({ "mines.lives": ["{n} {n|life|lives} left", "남은 목숨 {n}개"] });

/** @param {number} left @param {number} total */
function hearts(left, total) {
  const label = t("mines.lives", { n: left });
  const each = Array.from({ length: Math.min(total, MOST_HEARTS) }, (_, life) =>
    h("span", { class: life < left ? null : "spent" }, icon("heart")),
  );
  const shown = total > MOST_HEARTS ? [icon("heart"), left] : each;
  return h("div", { class: "mines-lives", role: "img", "aria-label": label, title: label }, shown);
}

export default class CoopPanel {
  element = h("div", { class: "mines-coop" });
  #view;
  #cursors;

  /** @param {import("../view.js").MinesweeperView} view */
  constructor(view) {
    this.#view = view;
    this.#cursors = new Cursors(view);
  }

  update() {
    const { model, room, seat: own } = this.#view;
    const { width, height, mines, lives = 0, cleared = [] } = model.state;
    const bars = cleared.map((cells, seat) => {
      const share = `${(100 * cells) / (width * height - mines)}%`;
      return h("i", { style: { "--seat": seatColor(seat), width: share } });
    });
    const names = room.players
      .flatMap(({ seat }) => (seat === null ? [] : { seat, cells: cleared[seat] ?? 0 }))
      // One's own comes first, since a narrow screen has room for only the first few.
      .sort((a, b) => Number(b.seat === own) - Number(a.seat === own) || b.cells - a.cells)
      .slice(0, MOST_NAMES)
      .map(({ seat, cells }) =>
        h(
          "li",
          { style: { "--seat": seatColor(seat) } },
          nameTag(this.#view.personAt(seat)),
          h("b", null, cells),
        ),
      );
    const team = h("div", null, h("ul", null, names), h("div", { class: "mines-meter" }, bars));
    fill(this.element, hearts(lives, room.options.lives ?? lives), team);
    this.#cursors.dropAbsent();
  }

  /** @param {import("../../types.js").Message} message */
  message(message) {
    if (message.type === "cursor") this.#cursors.receive(message);
  }

  destroy() {
    this.#cursors.destroy();
  }
}
