// The controls around the board: level and modes on one side; hint, pause, zoom and flag mode on the other.
// On a phone, those marked `data-in-menu` move to the room's menu.
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";
import { toastError } from "../../ui/toast.js";
import { LevelList } from "./level-list.js";
import { atLevel } from "./options.js";
import { changeSettings, followSettings } from "./settings/live.js";
import { settings } from "./settings/values.js";

/** @typedef {import("./view.js").MinesweeperView} View */

addIcons({
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  zoom: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M9.5 12h5M12 9.5v5",
  skin: "M12 3a9 9 0 0 0 0 18q2.5 0 1.5-3t2.5-3h2q3 0 3-3a9 9 0 0 0-9-9M7.5 12h.01M9.5 7.5h.01M14.5 7.5h.01",
  sparkle: "M12 3q1.5 7.5 9 9-7.5 1.5-9 9-1.5-7.5-9-9 7.5-1.5 9-9",
});

/** Loads a module that the first screen does without. @template T @param {Promise<T>} loading @param {(module: T) => unknown} use */
export function lazily(loading, use) {
  loading.then(use, toastError);
}

/** @param {View} view */
export const openReview = (view) => lazily(import("./end/review.js"), (m) => m.openReview(view));

/** @param {string} picture @param {string} name of a string @param {() => void} onclick @param {string} [title] */
function tool(picture, name, onclick, title = t(name)) {
  const attributes = { icon: picture, onclick, title, "aria-label": t(name), "data-tool": picture };
  return /** @type {HTMLButtonElement} */ (button(t(name), attributes));
}

export class Tools {
  #view;
  #level;
  #buttons;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.#level = new LevelList(view, () => this.#openCustom());
    const openMenu = () =>
      lazily(import("./menu.js"), (menu) => menu.openMenu(view, () => this.#openCustom()));
    const openSettings = () =>
      lazily(import("./settings/panel.js"), (panel) =>
        panel.openSettings(view.field.surface.camera),
      );
    const buttons = {
      modes: tool("sparkle", "mines.modes", openMenu),
      hint: tool("hint", "mines.hint", () => this.hint(), t("mines.hint.about")),
      pause: tool("pause", "mines.pause", () => this.pause(), t("mines.pause.about")),
      review: tool("eye", "mines.review", () => openReview(view)),
      settings: tool("skin", "mines.settings", openSettings),
      zoom: tool("zoom", "mines.zoom", () => this.#zoom()),
      flag: tool("flag", "mines.flag_mode", () => changeSettings({ flagMode: !settings.flagMode })),
    };
    this.#buttons = buttons;
    const { modes, ...inPlay } = buttons;
    for (const control of [buttons.hint, buttons.pause, modes, buttons.settings]) {
      control.toggleAttribute("data-in-menu");
    }
    const level = this.#level.element;
    const hidden = view.host.replay || view.host.inEvent;
    this.setup = h("div", { class: "mines-setup", hidden }, level, modes);
    this.inPlay = h("div", { class: "mines-tools" }, Object.values(inPlay));
    followSettings(buttons.flag, () => {
      buttons.flag.setAttribute("aria-pressed", String(settings.flagMode));
    });
  }

  update() {
    const { model, host, playing } = this.#view;
    const { mode, status, date } = model.state;
    const { hint, pause, review, flag } = this.#buttons;
    const coached = playing && !date && !host.inEvent && this.#view.coached;
    hint.hidden = !coached;
    hint.disabled = status !== "playing";
    pause.hidden = !coached || mode !== "solo";
    pause.disabled = status !== "playing" && status !== "paused";
    pause.setAttribute("aria-pressed", String(status === "paused"));
    review.hidden = !host.replay || !this.#view.coached;
    flag.hidden = !playing || mode === "duel";

    this.#level.update();
    this.updateZoom();
  }

  updateZoom() {
    const { showsAll, worthZooming } = this.#view.field.surface.camera;
    this.#buttons.zoom.hidden = showsAll && !worthZooming;
  }

  hint() {
    if (this.#usable(this.#buttons.hint)) this.#view.host.send({ type: "hint" });
  }

  pause() {
    const type = this.#view.model.state.status === "paused" ? "resume" : "pause";
    if (this.#usable(this.#buttons.pause)) this.#view.host.send({ type });
  }

  /** Also hands the keys back to the board. @param {HTMLButtonElement} control */
  #usable(control) {
    if (control.hidden || control.disabled) return false;
    this.#view.field.focus();
    return true;
  }

  #zoom() {
    const { surface } = this.#view.field;
    surface.camera.toggleZoom();
    surface.cameraMoved();
  }

  #openCustom() {
    const { room, model, host } = this.#view;
    const { width, height, mines } = model.state;
    host.openOptions({ ...atLevel(room.options, "custom"), width, height, mines });
  }
}
