// `?page=account`: the way in for a stranger or a guest, and the settings of whoever is in.
import { api } from "../../net/api.js";
import { currentPlayer, setPlayer } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { entryDeck } from "./entry.js";
import { codeCard, hasUnsavedCode } from "./recovery-code.js";
import { settingsCard } from "./settings.js";

addStrings({ "me.title": ["Account", "계정"] });

/** @type {import("../../screens/types.js").Mount} */
export async function mount(container, params) {
  setTitle(t("me.title"));
  /** @type {import("../types.js").Config} */
  const config = await api("GET", "config");
  // Another tab may have logged in or out.
  const { player } = config;
  if (JSON.stringify(player) !== JSON.stringify(currentPlayer())) setPlayer(player);
  if (config.banned) throw { code: "banned" };
  const next = params.get("next");
  // Whatever `next` holds, it is read as a query of this page: it cannot lead to another site.
  const onward = next ? `?${new URLSearchParams(next)}` : "?page=account";
  const proceed = () => navigate(hasUnsavedCode() ? location.search : onward, { replace: true });
  const cards = hasUnsavedCode()
    ? [codeCard(proceed)]
    : [
        (!player || player.guest) && entryDeck(config, params.get("card"), proceed),
        player && settingsCard(config, player, (await api("GET", "me")).email),
      ];
  const title = h("h1", { class: "visually-hidden" }, t("me.title"));
  fill(container, h("div", { class: "me-page" }, title, cards));
}
