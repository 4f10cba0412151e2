// The refusals of docs/api.md that the shell does not know.
import "../ui/errors.js";
import { addStrings } from "../ui/i18n.js";

addStrings({
  "field.login": ["Name or email", "이름 또는 이메일"],
  "field.email": ["Email", "이메일"],
  "field.new_password": ["New password", "새 비밀번호"],
  "field.recovery_code": ["Recovery code", "복구 코드"],
  "field.players": ["Friends' names", "친구 이름"],
  "field.period": ["Period", "기간"],
  "field.date": ["Date", "날짜"],
  "field.cursor": ["Page", "페이지"],
  "field.around": ["Player", "플레이어"],
  "field.seat": ["Seat", "자리"],
  "error.too_short": [
    "{field}: use at least {limit} characters.",
    "{field}: {limit}자 이상이어야 해요.",
  ],
  "error.bad_email": ["That is not an email address.", "이메일 주소 형식이 아니에요."],
  "error.email_taken": ["Another account has that email.", "다른 계정이 쓰는 이메일이에요."],
  "error.maybe_signed_up": [
    "Your earlier try may have made this account. Enter the password that you chose then, or take another name.",
    "앞선 시도에서 이 계정이 만들어졌을 수 있어요. 그때 정한 비밀번호를 입력하거나 다른 이름을 써 주세요.",
  ],
  "error.bad_login": ["That name and password do not match.", "이름이나 비밀번호가 맞지 않아요."],
  "error.bad_recovery_code": [
    "That name and recovery code do not match.",
    "이름이나 복구 코드가 맞지 않아요.",
  ],
  "error.try_later": [
    "Too many tries. Try again in {limit} s.",
    "시도가 너무 많아요. {limit}초 뒤에 다시 해 보세요.",
  ],
  "error.registration_closed": [
    "This server takes no new accounts. To join, ask an admin for an invite.",
    "이 서버는 새 계정을 받지 않아요. 가입하려면 관리자에게 초대를 받으세요.",
  ],
  "error.not_guest": ["You already have an account.", "이미 계정이 있어요."],
  "error.not_admin": ["This is for admins only.", "관리자만 쓸 수 있어요."],
  "error.no_such_board": ["There is no such leaderboard.", "없는 순위표예요."],
  "error.no_such_profile": ["There is no such player.", "없는 플레이어예요."],
  "error.not_ranked": [
    "That player has no result here yet.",
    "그 플레이어는 아직 여기에 기록이 없어요.",
  ],
  "error.no_such_match": [
    "There is no such match. It may still be in play, or no longer be kept.",
    "없는 게임이에요. 아직 진행 중이거나 보관 기간이 지났을 수 있어요.",
  ],
  "error.sealed": [
    "A daily's replay opens when its day is over.",
    "오늘의 판 리플레이는 그날이 끝나야 열려요.",
  ],
  "error.no_review": ["This position has no review.", "복기할 수 없는 장면이에요."],
  "error.damaged_replay": ["This replay is damaged.", "리플레이가 손상되었어요."],
  "error.replay_too_long": ["This match is too long to replay.", "너무 길어서 재생할 수 없어요."],
  "error.not_held": ["That record is no longer waiting.", "이미 처리된 기록이에요."],
  "error.not_counted": ["That result is on no leaderboard.", "순위표에 올라 있지 않은 결과예요."],
  "error.internal": ["The server failed. Try again.", "서버에 문제가 생겼어요. 다시 해 보세요."],
});
