// Guests' names: made up for whoever just wants to play, asked of whoever joins others.
import { becomeGuest, loggedOutAccount, recallPlayer } from "../net/session.js";
import { field } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";
import { logInOrGuest } from "./logged-out.js";

addStrings({
  "name.label": ["Nickname", "닉네임"],
  "name.first": [
    "Brave,Lucky,Swift,Cosmic,Sleepy,Clever,Jolly,Quiet,Bright,Dizzy,Tiny,Bold",
    "용감한,운좋은,날쌘,신비한,졸린,영리한,유쾌한,조용한,빛나는,엉뚱한,꼬마,씩씩한",
  ],
  "name.last": [
    "Comet,Otter,Nova,Rabbit,Meteor,Panda,Rocket,Fox,Moon,Whale,Owl,Tiger",
    "혜성,수달,샛별,토끼,유성,판다,로켓,여우,달님,고래,부엉이,호랑이",
  ],
});

function inventName() {
  const words = ["name.first", "name.last"].map((key) => t(key).split(","));
  return words.map((list) => list[Math.floor(Math.random() * list.length)]).join(" ");
}

/** @type {Promise<void> | null} */
let becoming = null;

/** Makes a stranger a guest, under a made-up name; one guest, however many ask meanwhile. */
export function playerOrGuest() {
  becoming ??= recallPlayer()
    .then((player) => (player ? undefined : becomeGuest(inventName())))
    .finally(() => {
      becoming = null;
    });
  return becoming;
}

/**
 * A field for a new guest's name. Left empty, it takes the one that it suggests. An account's holder
 * is first asked whether to be a guest at all.
 */
export function nicknameField() {
  const input = h("input", { name: "name", autocomplete: "nickname", placeholder: inventName() });
  const element = h("div", { class: "stack" });
  const ask = () => {
    fill(element, field(t("name.label"), input));
    input.focus();
  };
  const offer = () =>
    fill(element, h("p", null, `${t("error.bad_token")} ${t("out.about")}`), logInOrGuest(ask));
  (loggedOutAccount() ? offer : ask)();
  return {
    input,
    element,
    async submit() {
      // Another tab may have come in, or been banned, since this was drawn.
      if (await recallPlayer()) return;
      if (loggedOutAccount()) offer();
      await becomeGuest(input.value.trim() || input.placeholder);
    },
  };
}
