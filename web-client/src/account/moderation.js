// An admin's actions, for the admin's page and beside a replay. Each says whether it was done.
import { api } from "../net/api.js";
import { confirmDialog } from "../ui/dialog.js";
import { addStrings, t } from "../ui/i18n.js";
import { toast, toastError } from "../ui/toast.js";

addStrings({
  "admin.approve": ["Approve", "승인"],
  "admin.approve.done": ["The record is now ranked.", "기록을 순위에 올렸어요."],
  "admin.strike": ["Strike", "기록 취소"],
  "admin.strike.ask": [
    "The result of {name} stops counting, and their next best takes its place. This cannot be undone.",
    "{name}의 이 결과가 순위에서 빠지고 그다음 기록이 올라가요. 되돌릴 수 없어요.",
  ],
  "admin.strike.done": ["The result is struck.", "기록을 취소했어요."],
  "admin.ban": ["Ban", "이용 정지"],
  "admin.ban.ask": [
    "{name} is sent out at once and cannot come back as this player. Their profile and leaderboard rows are hidden until you lift the ban.",
    "{name} 님이 바로 나가게 되고, 이 플레이어로는 다시 들어올 수 없어요. 정지를 풀 때까지 프로필과 순위표 기록도 숨겨져요.",
  ],
  "admin.ban.done": ["The player is banned.", "이용을 정지했어요."],
  "admin.unban": ["Unban", "정지 풀기"],
  "admin.unban.done": ["The ban is lifted.", "정지를 풀었어요."],
  "error.own_account": ["You cannot ban yourself.", "자기 계정은 정지할 수 없어요."],
  "admin.close": ["Close room", "방 닫기"],
  "admin.close.ask": [
    "Everyone in {name} is sent out, and a match in play is lost.",
    "{name} 방의 모두가 나가게 되고, 진행 중인 게임은 사라져요.",
  ],
  "admin.close.done": ["The room is closed.", "방을 닫았어요."],
});

/** @param {string} action @param {string} path @param {object} [body] */
async function act(action, path, body = {}) {
  try {
    await api("POST", `admin/${path}/${action}`, body);
    toast(t(`admin.${action}.done`), "good");
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** @param {string} action @param {string} name */
const confirmed = (action, name) =>
  confirmDialog(t(`admin.${action}`), t(`admin.${action}.ask`, { name }), t(`admin.${action}`));

/** @param {string} match */
export const approve = (match) => act("approve", `matches/${match}`);

/** @param {string} match @param {string} name @param {number} [seat] */
export const strike = async (match, name, seat) =>
  (await confirmed("strike", name)) && act("strike", `matches/${match}`, { seat });

/** @param {string} code @param {string} name */
export const closeRoom = async (code, name) =>
  (await confirmed("close", name)) && act("close", `rooms/${encodeURIComponent(code)}`);

/** @param {import("./types.js").Player} player */
export const ban = async ({ id, name }) =>
  (await confirmed("ban", name)) && act("ban", `players/${id}`);

/** @param {import("./types.js").Player} player */
export const unban = ({ id }) => act("unban", `players/${id}`);
