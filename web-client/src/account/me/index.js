// `?page=account`: the way in for a stranger or a guest, and the settings of whoever is in.
import { api } from "../../net/api.js";
import {
  currentPlayer,
  demandCookies,
  isShutOut,
  loggedOutAccount,
  onPlayerChange,
  refreshPlayer,
} from "../../net/session.js";
import { forgetInvite, heldInvite } from "../../screens/door.js";
import { heldCode, isCodeDue, mustSaveCode, noteCodeSeen } from "../../screens/unsaved-code.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { toast } from "../../ui/toast.js";
import { entryDeck } from "./entry.js";
import { codeCard, lostCodeCard } from "./recovery-code.js";
import { askForNewCode, settingsCard } from "./settings.js";
import { checkInvite, welcomeHead } from "./welcome.js";

addStrings({ "me.title": ["Account", "계정"] });

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container, params) {
  setTitle(t(isShutOut() ? "me.login" : "me.title"));
  // Another tab may have logged in or out.
  const config = await refreshPlayer();
  if (!container.isConnected) return;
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
  const proceed = () => go(mustSaveCode() ? `?${params}` : onward);
  const isMember = Boolean(player && !player.guest);
  if (isMember && heldInvite()) {
    forgetInvite();
    if (onward === "?") toast(t("error.not_guest"));
    return proceed();
  }
  // It may only have stood in for another screen.
  const standsIn = new URLSearchParams(location.search).get("page") !== "account";
  if (standsIn && !isShutOut()) return proceed();
  const invite = await checkInvite();
  const isWelcome = isShutOut() || (heldInvite() && (!player || params.get("card") === "invite"));
  const deck = () => entryDeck(config, invite, params.get("card"), proceed);

  async function drawCards() {
    if (!player || isWelcome) return [deck()];
    if (heldCode()) return [codeCard(player, heldCode(), proceed)];
    const { email } = await api("GET", "me");
    const lostCode = mustSaveCode() || isCodeDue(email);
    return [
      player.guest && deck(),
      lostCode && lostCodeCard(() => askForNewCode(player), proceed),
      settingsCard(config, player, email),
    ];
  }

  const title = isWelcome
    ? welcomeHead(config, invite, onward)
    : h("h1", { class: "visually-hidden" }, t("me.title"));
  fill(container, h("div", { class: "me-page" }, title, await drawCards()));
  const stopWatching = onPlayerChange((now) => {
    // A form that is being sent goes on by itself.
    if (container.querySelector("[aria-busy]")) return;
    if (isWelcome && now && !now.guest) proceed();
    else if (now?.id !== player?.id) go(location.search);
  });
  return {
    destroy() {
      stopWatching();
      noteCodeSeen();
    },
  };
}
