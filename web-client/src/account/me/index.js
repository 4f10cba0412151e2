// `?page=account`: the way in for a stranger or a guest, and the settings of whoever is in.
import { api } from "../../net/api.js";
import {
  currentPlayer,
  demandCookies,
  loggedOutAccount,
  onPlayerChange,
  refreshPlayer,
} from "../../net/session.js";
import { heldCode, isCodeDue, mustSaveCode, noteCodeSeen } from "../../screens/unsaved-code.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { entryDeck } from "./entry.js";
import { codeCard, lostCodeCard } from "./recovery-code.js";
import { askForNewCode, settingsCard } from "./settings.js";

addStrings({ "me.title": ["Account", "계정"] });

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container, params) {
  setTitle(t("me.title"));
  // Another tab may have logged in or out.
  const config = await refreshPlayer();
  const { player } = config;
  if (config.banned) throw { code: "banned" };
  demandCookies();
  const returning = loggedOutAccount() || player?.id;
  const next = params.get("next");
  // Whatever `next` holds, it is read as a query of this page: it cannot lead to another site.
  const onward = next ? `?${new URLSearchParams(next)}` : "?page=account";
  /** @param {string} href */
  const go = (href) => {
    const state = currentPlayer()?.id === returning ? history.state : null;
    navigate(href, { replace: true, state });
  };
  const proceed = () => go(mustSaveCode() ? location.search : onward);

  async function drawCards() {
    if (!player) return [entryDeck(config, params.get("card"), proceed)];
    if (heldCode()) return [codeCard(player, heldCode(), proceed)];
    const { email } = await api("GET", "me");
    const lostCode = mustSaveCode() || isCodeDue(email);
    return [
      player.guest && entryDeck(config, params.get("card"), proceed),
      lostCode && lostCodeCard(() => askForNewCode(player), proceed),
      settingsCard(config, player, email),
    ];
  }

  const title = h("h1", { class: "visually-hidden" }, t("me.title"));
  fill(container, h("div", { class: "me-page" }, title, await drawCards()));
  const stopWatching = onPlayerChange((now) => {
    // A form that is being sent goes on by itself.
    if (now?.id !== player?.id && !container.querySelector("[aria-busy]")) go(location.search);
  });
  return {
    destroy() {
      stopWatching();
      noteCodeSeen();
    },
  };
}
