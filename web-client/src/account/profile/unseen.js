// An older account may have a name that draws nothing, and so a link with nothing to press.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";

addStrings({ "profile.unseen": ["(invisible name)", "(보이지 않는 이름)"] });

const UNSEEN = /^[\s\p{M}\p{DI}\u2800\uFFFC\u{13441}\u{13442}\u{1D159}]+$/u;

/** What to show after such a name; false for any other. @param {string} name */
export const unseenNote = (name) => UNSEEN.test(name) && h("i", null, t("profile.unseen"));
