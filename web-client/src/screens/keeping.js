// What home, the lobby and the room all say about kept rooms.
import { api } from "../net/api.js";
import { toggle } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { addStrings, t } from "../ui/i18n.js";

addStrings({
  "keep.label": ["Keep this room", "이 방 유지하기"],
  "keep.hint": [
    "Its link, people and score stay when everyone has left.",
    "모두 나가도 링크와 사람, 점수가 그대로 남아요.",
  ],
  "keep.signup": ["Sign up to keep rooms", "가입하고 방 유지하기"],
  "keep.login": ["Log in to keep rooms", "로그인하고 방 유지하기"],
  "keep.close": ["Close the room", "방 닫기"],
  "keep.close.ask": [
    "“{title}” closes for good, for everyone. Its link stops working, and its score is gone.",
    "‘{title}’ 방이 모두에게 영영 닫혀요. 링크를 쓸 수 없게 되고 점수도 사라져요.",
  ],
});

/** @param {string} [code] A room that this tab must not leave, since nothing keeps it yet. */
function accountOffer(code) {
  const next = code ? `?room=${code}` : "?page=lobby&new=kept";
  const href = `?${new URLSearchParams({ page: "account", card: "signup", next })}`;
  const link = h("a", { href, target: code && "_blank" }, t("keep.signup"));
  api("GET", "config").then(({ registration }) => {
    if (!registration) link.textContent = t("keep.login");
  }, console.warn);
  return h("small", null, link);
}

/** @param {{code?: string, keep?: boolean}} room @param {boolean} isAccount */
export function keepField(room, isAccount) {
  const checked = isAccount && room.keep;
  const input = h("input", { name: "keep", type: "checkbox", checked, disabled: !isAccount });
  if (!isAccount) input.style.opacity = "0.4";
  const label = toggle(t("keep.label"), input, t("keep.hint"));
  return {
    element: h("div", null, label, !isAccount && accountOffer(room.code)),
    read: () => ({ keep: isAccount ? input.checked : undefined }),
  };
}

/** @param {string} title */
export const confirmClosing = (title) =>
  confirmDialog(t("keep.close"), t("keep.close.ask", { title }), t("keep.close"));
