// An admin's actions, for the admin's page and beside a replay. Each gives a false value unless it was done.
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
  "admin.promote": ["Make admin", "관리자로 지정"],
  "admin.promote.ask": [
    "{name} can then do all that you can here, and that includes taking your role away.",
    "{name} 님도 이 페이지의 모든 일을 할 수 있게 돼요. 다른 관리자의 권한을 해제하는 것도요.",
  ],
  "admin.promote.done": ["They are now an admin.", "관리자로 지정했어요."],
  "admin.demote": ["Remove as admin", "관리자 해제"],
  "admin.demote.ask": [
    "{name} stays a member, and loses this page. Only another admin can undo that.",
    "{name} 님은 회원으로 남고, 이 페이지를 쓸 수 없게 돼요. 다른 관리자만 되돌릴 수 있어요.",
  ],
  "admin.demote.done": ["The admin role is removed.", "관리자 권한을 해제했어요."],
  "admin.reset-password": ["Reset password", "비밀번호 초기화"],
  "admin.reset-password.ask": [
    "{name} is logged out everywhere, and their password and recovery code stop working. You get a new password to give them.",
    "{name} 님이 모든 기기에서 로그아웃되고, 지금의 비밀번호와 복구 코드는 쓸 수 없게 돼요. 전해 줄 새 비밀번호를 보여 드릴게요.",
  ],
  "admin.reset-password.done": ["The password is reset.", "비밀번호를 초기화했어요."],
  "admin.unlink": ["Unlink from sign-on", "통합 로그인 연결 해제"],
  "admin.unlink.ask": [
    "The account {name} can then be entered only with a password, and its user at the proxy gets a new account at their next visit.",
    "{name} 계정에는 비밀번호로만 로그인할 수 있게 되고, 프록시의 그 사용자는 다음 방문 때 새 계정을 받아요.",
  ],
  "admin.unlink.done": ["The account is unlinked.", "연결을 해제했어요."],
  "admin.revoke": ["Revoke", "초대 취소"],
  "admin.revoke.ask": [
    "The link of “{name}” stops working. Those who have signed up with it stay.",
    "‘{name}’ 링크를 더는 쓸 수 없게 돼요. 이미 가입한 사람은 그대로 남아요.",
  ],
  "admin.revoke.done": ["The invite is revoked.", "초대를 취소했어요."],
  "error.no_such_invite": ["That invite is no longer open.", "이미 끝난 초대예요."],
  "error.own_account": ["You cannot do that to your own account.", "자기 계정에는 할 수 없어요."],
  "error.last_admin": [
    "That would leave no admin. Make someone else an admin first.",
    "관리자가 한 명도 남지 않게 돼요. 먼저 다른 사람을 관리자로 지정해 주세요.",
  ],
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
    const answer = await api("POST", `admin/${path}/${action}`, body);
    toast(t(`admin.${action}.done`), "good");
    return answer ?? true;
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

/** @param {string} id @param {string} name */
export const revokeInvite = async (id, name) =>
  (await confirmed("revoke", name)) && act("revoke", `invites/${id}`);

/** @param {string} action Such as "promote". @param {import("./types.js").Player} player */
export const changeMember = async (action, { id, name }) =>
  (await confirmed(action, name)) && act(action, `players/${id}`);

/** @param {import("./types.js").Player} player */
export const ban = (player) => changeMember("ban", player);

/** @param {import("./types.js").Player} player */
export const unban = ({ id }) => act("unban", `players/${id}`);
