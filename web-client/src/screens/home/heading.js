// The home screen's first words. A site with a name of its own leads with that.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { HAS_OWN_NAME, OWN_LOGO, SITE_NAME } from "../../ui/site.js";

addStrings({
  "home.title": ["Game night,", "오늘 밤 한 판,"],
  "home.title.end": ["one link away.", "링크 하나면 끝."],
  "home.pitch": [
    "No sign-up, nothing to install. Start a game, send the link, and play together.",
    "가입도 설치도 필요 없어요. 게임을 열고 링크를 보내면 바로 함께할 수 있어요.",
  ],
});

/** In Latin letters; others are about twice as wide. */
const LONG_NAME = 18;

export function heading() {
  const [title, end] = [t("home.title"), t("home.title.end")];
  const logo = OWN_LOGO && h("img", { class: "home-logo", src: OWN_LOGO, alt: "" });
  const isLong = SITE_NAME.replace(/[^ -ӿ]/gu, "__").length > LONG_NAME;
  const words = HAS_OWN_NAME
    ? [
        h("h1", { class: isLong ? "home-name long" : "home-name" }, SITE_NAME),
        h("p", { class: "home-motto" }, `${title} ${end}`),
      ]
    : [h("h1", null, title, " ", h("span", null, end)), h("p", { class: "dim" }, t("home.pitch"))];
  return logo ? [logo, ...words] : words;
}
