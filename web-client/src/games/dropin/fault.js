// What went wrong in a game's own files, and where.
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";

/** The stack of a module's syntax error names no file, but the browser's report does. @param {unknown} error */
function reportedPlace(error) {
  let place = "";
  /** @param {ErrorEvent} event */
  const note = (event) => {
    place = `${event.filename}:${event.lineno}`;
    event.preventDefault();
  };
  addEventListener("error", note);
  reportError(error);
  removeEventListener("error", note);
  return place;
}

/**
 * Logs it, and tells `nolpan game dev`'s page.
 * @param {unknown} error
 * @param {string} base The folder's address.
 * @param {string} [file] To blame if the error names none.
 * @returns {string} Such as "view.js:12: x is not defined".
 */
export function locate(error, base, file = "view.js") {
  const { stack = "", message = String(error) } = Object(error);
  /** @param {string} text */
  const placeIn = (text) =>
    text
      .split(base)
      .slice(1)
      .map((rest) => rest.match(/^[^\s:]+:\d+/)?.[0])
      .find(Boolean);
  const place = placeIn(String(stack)) ?? placeIn(reportedPlace(error)) ?? file;
  const fault = `${place}: ${String(message).replaceAll(base, "")}`;
  console.warn(fault, error);
  dispatchEvent(new CustomEvent("nolpan:view-fault", { detail: fault }));
  return fault;
}

/** @param {string} fault @param {boolean} [unloaded] Only a new page would try that file again. */
export function faultNote(fault, unloaded = false) {
  return h(
    "div",
    { class: "dropin-fault", role: "alert" },
    h("b", null, t(unloaded ? "dropin.unloaded" : "dropin.fault")),
    h("code", null, fault),
    unloaded && button(t("notice.reload"), { kind: "small", onclick: () => location.reload() }),
  );
}
