// Makes a whole GameClient of a drop-in's entry in the list of games, and the files of its folder.
import "./strings.js";
import { loadStyles } from "../../ui/styles.js";
import { faultNote, locate } from "./fault.js";
import { loadFolder } from "./folder.js";
import { DropInModel } from "./model.js";
import { describe, optionsForm, optionsFromUrl, optionsToUrl } from "./options.js";
import { part, toolsFor } from "./tools.js";
import { DropInView } from "./view.js";

/** @typedef {import("../types.js").GameClient} GameClient */
/** @typedef {import("../types.js").Options} Options */
/** @typedef {import("./folder.js").Folder} Folder */
/** @typedef {import("./types.js").Tools} Tools */

/**
 * Other screens call on view.js too, and must outlast its faults.
 * @template T
 * @param {Folder} folder
 * @param {Options} options
 * @param {(tools: Tools) => T} call
 * @param {(fault: string) => T} otherwise
 */
function ask(folder, options, call, otherwise) {
  try {
    return call(toolsFor(folder, options));
  } catch (error) {
    return otherwise(locate(error, folder.base));
  }
}

/** @param {Folder} folder @param {Tools} tools */
function rules({ view, words }, tools) {
  if (view.rules) return view.rules(tools);
  const { h, t, options } = tools;
  const text = words.has("rules") ? t("rules", options) : words.pitch();
  const lines = text.split("\n").filter((/** @type {string} */ line) => line.trim());
  return lines.map((/** @type {string} */ line) => h("p", line));
}

/**
 * It never rejects for a fault of the folder: the view's box then says what is wrong.
 * @param {import("./folder.js").Entry & {shared_view?: boolean}} entry
 * @returns {Promise<GameClient>}
 */
export async function loadDropIn(entry) {
  const [folder] = await Promise.all([
    loadFolder(entry),
    loadStyles(new URL("./dropin.css", import.meta.url)),
  ]);
  const { view, words } = folder;
  const declared = entry.options ?? [];
  /** @param {{score: number | null, scored?: boolean}} result @param {Options} options */
  const formatScore = (result, options) => {
    const { score, scored = true } = result;
    const plain = () => (scored ? String(score ?? "") : "");
    const own = (/** @type {Tools} */ tools) =>
      String(view.score?.({ ...result, score: score ?? 0 }, tools) ?? plain());
    return ask(folder, options, own, plain);
  };
  /** @param {Options} options */
  const help = (options) =>
    ask(
      folder,
      options,
      (tools) => part(folder, "dropin-rules", rules(folder, tools)),
      (fault) => faultNote(fault),
    );
  return {
    optionsFromUrl: (params) => optionsFromUrl(declared, params),
    optionsToUrl: (options) => optionsToUrl(declared, options),
    optionsForm: (options, inEvent) => optionsForm(declared, words, options, inEvent),
    describe(options) {
      const plain = () => describe(declared, words, options);
      return ask(folder, options, (tools) => String(view.describe?.(tools) ?? plain()), plain);
    },
    rules: view.rules || words.has("rules") || words.pitch() ? help : undefined,
    formatScore,
    // An event's table does not keep whether the rules gave scores; without them, all are 0.
    formatBareScore: (result, options) =>
      formatScore({ ...result, scored: result.score !== 0 }, options),
    replayView: entry.shared_view ? "same" : "spectator",
    createModel: (state) => new DropInModel(state),
    mount: (container, host) => new DropInView(container, host, folder),
  };
}
