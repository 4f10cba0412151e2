// A phone has room only for what play needs. The site's navigation, and any control of the room or
// of its game that is marked `data-in-menu`, are hidden there (styles/room.css) and listed here.
import { iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addIcons } from "../../ui/icons.js";

addIcons({ menu: "M4 7h16M4 12h16M4 17h16" });
addStrings({ "room.all": ["Menu", "메뉴"] });

const GROUPS = [".stage [data-in-menu]", ".room-bar [data-in-menu]", "#nav nav .button"];

/** A copy of a control, always with its name, that presses the original. @param {Element} control @param {() => void} close */
function entryFor(control, close) {
  const entry = /** @type {HTMLElement} */ (control.cloneNode());
  const name = control.getAttribute("aria-label") ?? control.textContent;
  entry.append(control.querySelector(".icon")?.cloneNode(true) ?? "", h("span", null, name));
  entry.className = "button";
  if (control instanceof HTMLButtonElement) {
    entry.addEventListener("click", () => {
      close();
      control.click();
    });
  }
  return entry;
}

function openMenu() {
  const groups = GROUPS.map((selector) => {
    const controls = [...document.querySelectorAll(`${selector}:not([hidden])`)];
    const entries = controls.map((control) => entryFor(control, () => dialog.close()));
    return entries.length > 0 && h("div", { class: "menu-group" }, entries);
  });
  const dialog = openDialog(t("room.all"), groups);
}

export const menuButton = () =>
  iconButton("menu", t("room.all"), {
    "data-key": "all",
    "aria-haspopup": "dialog",
    onclick: openMenu,
  });
