import "./strings.js";
import { loadStyles } from "../../ui/styles.js";
import { rules } from "./explain.js";
import { AuctionModel, number } from "./model.js";
import { describe, optionsForm, optionsFromUrl, optionsToUrl } from "./options.js";
import { AuctionView } from "./view.js";

await Promise.all([
  loadStyles(new URL("./pieces.css", import.meta.url)),
  loadStyles(new URL("./scene.css", import.meta.url)),
]);

/** @type {import("../types.js").GameClient} */
export default {
  styles: new URL("./auction.css", import.meta.url),
  optionsFromUrl,
  optionsToUrl,
  optionsForm,
  describe,
  rules,
  formatScore: ({ score }) => number(score),
  createModel: (state) => new AuctionModel(state),
  mount: (container, host) => new AuctionView(container, host),
};
