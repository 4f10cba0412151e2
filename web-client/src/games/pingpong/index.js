// Ping-pong, as the shell sees it. three.js comes later, with scene.js.
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { PingPongModel } from "./model.js";
import "./strings.js";
import { PingPongView } from "./view.js";

const RULES = ["goal", "move", "tilt"];

/** @type {import("../types.js").GameClient} */
export default {
  styles: new URL("./pingpong.css", import.meta.url),
  optionsFromUrl: () => ({}),
  optionsToUrl: () => ({}),
  optionsForm: () => ({
    element: h("p", { class: "dim" }, t("pingpong.no_options")),
    read: () => ({}),
  }),
  describe: () => t("pingpong.solo"),
  rules: (_options, inEvent) =>
    h(
      "ul",
      { class: "pingpong-rules" },
      [...RULES, inEvent ? "once" : "end"].map((key) => h("li", null, t(`pingpong.rules.${key}`))),
    ),
  createModel: (state) => new PingPongModel(state),
  mount: (container, host) => new PingPongView(container, host),
};
