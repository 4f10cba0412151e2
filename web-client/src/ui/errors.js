// The refusals of docs/protocol.md. Games and account pages register their own.
import { addStrings } from "./i18n.js";

const GARBLED = [
  "The server did not understand. Try reloading the page.",
  "서버가 요청을 이해하지 못했어요. 새로 고침해 보세요.",
];

addStrings({
  "field.name": ["Name", "이름"],
  "field.title": ["Title", "방 제목"],
  "field.password": ["Password", "비밀번호"],
  "field.text": ["Message", "메시지"],
  "field.room": ["Room code", "방 코드"],
  "error.bad_json": GARBLED,
  "error.unknown_type": GARBLED,
  "error.hello_first": GARBLED,
  "error.already_greeted": GARBLED,
  "error.missing_field": ["{field}: this is needed.", "{field}: 꼭 필요한 항목이에요."],
  "error.bad_field": ["{field}: this value cannot be used.", "{field}: 쓸 수 없는 값이에요."],
  "error.bad_field.name": [
    "That name cannot be used. Try one with letters or digits.",
    "쓸 수 없는 이름이에요. 글자나 숫자가 들어간 이름을 써 보세요.",
  ],
  "error.unknown_field": [
    "{field}: not an option here.",
    "{field}: 여기서는 쓸 수 없는 설정이에요.",
  ],
  "error.out_of_range": [
    "{field}: out of range (the limit is {limit}).",
    "{field}: 범위를 벗어났어요 (한도 {limit}).",
  ],
  "error.empty_field": ["{field}: this cannot be empty.", "{field}: 비워 둘 수 없어요."],
  "error.too_long": [
    "{field}: too long (the limit is {limit}).",
    "{field}: 너무 길어요 (한도 {limit}).",
  ],
  "error.bad_token": ["You have been logged out.", "로그아웃되었어요."],
  "error.cookies_needed": [
    "{site} needs cookies to know who is playing. Allow them for this site, then reload the page.",
    "{site}에서는 쿠키로 플레이어를 알아봐요. 이 사이트의 쿠키를 허용한 뒤 새로 고침해 주세요.",
  ],
  "error.banned": ["You are banned from this server.", "이 서버에서 이용이 정지되었어요."],
  "error.name_taken": [
    "That name belongs to someone else, or looks like one that does.",
    "다른 사람이 쓰는 이름이거나 그와 비슷해 보이는 이름이에요.",
  ],
  "error.guests_closed": [
    "Log in to play on this server.",
    "이 서버는 로그인해야 플레이할 수 있어요.",
  ],
  "error.members_only": ["This server is for members only.", "이 서버는 회원만 들어올 수 있어요."],
  "error.unknown_game": ["This server has no such game.", "이 서버에는 없는 게임이에요."],
  "error.no_such_page": ["There is no such page.", "없는 페이지예요."],
  "error.no_such_room": [
    "No room has that code. It may have closed.",
    "그 코드의 방이 없어요. 이미 닫혔을 수도 있어요.",
  ],
  "error.no_such_event": ["No event has that code.", "그 코드의 이벤트가 없어요."],
  "error.password_needed": ["This room has a password.", "비밀번호가 있는 방이에요."],
  "error.wrong_password": ["That is not the password.", "비밀번호가 맞지 않아요."],
  "error.room_locked": ["The host has locked this room.", "방장이 방을 잠갔어요."],
  "error.people_only": [
    "This room is waiting for people, and you are logged in as a program.",
    "사람을 기다리는 방인데, 지금은 프로그램으로 로그인되어 있어요.",
  ],
  "error.not_program": [
    "A person cannot become a program.",
    "사람으로 만든 플레이어는 프로그램으로 바꿀 수 없어요.",
  ],
  "error.room_full": ["This room is full.", "방이 가득 찼어요."],
  "error.kicked": ["The host removed you from this room.", "방장이 이 방에서 내보냈어요."],
  "error.closed": ["This room has closed.", "방이 닫혔어요."],
  "error.seat_freed": [
    "Your seat was freed while you were away.",
    "자리를 비운 사이 자리가 정리되었어요.",
  ],
  "error.replaced": [
    "This room is open in another tab. That may be on another device.",
    "이 방이 다른 탭이나 다른 기기에 열려 있어요.",
  ],
  "error.no_spectators": ["This game cannot be watched.", "관전할 수 없는 게임이에요."],
  "error.too_many_rooms": [
    "You have too many rooms open. Leave one first.",
    "열어 둔 방이 너무 많아요. 먼저 하나를 나가 주세요.",
  ],
  "error.server_full": [
    "The server is full. Try again soon.",
    "서버가 가득 찼어요. 잠시 뒤에 다시 해 보세요.",
  ],
  "error.account_needed": ["That needs an account.", "계정이 있어야 할 수 있어요."],
  "error.account_needed.keep": [
    "Only an account can keep a room.",
    "계정이 있어야 방을 유지할 수 있어요.",
  ],
  "error.account_needed.player": [
    "A kept room can only be given to someone with an account.",
    "유지 중인 방은 계정이 있는 사람에게만 넘길 수 있어요.",
  ],
  "error.too_many_kept_rooms": [
    "You already keep {limit} rooms. Close one on the home page first.",
    "이미 방을 {limit}개 유지하고 있어요. 홈에서 하나를 먼저 닫아 주세요.",
  ],
  "error.too_many_kept_rooms.player": [
    "They already keep {limit} rooms.",
    "그 사람은 이미 방을 {limit}개 유지하고 있어요.",
  ],
  "error.no_kept_daily": [
    "The daily board is played alone, and not in a kept room.",
    "오늘의 판은 혼자 하는 게임이라 유지 중인 방에서는 할 수 없어요.",
  ],
  "error.not_owner.type": ["Only the room's owner can do that.", "원래 방장만 할 수 있어요."],
  "error.not_in_room": ["You are not in a room.", "방에 들어와 있지 않아요."],
  "error.not_host": ["Only the host can do that.", "방장만 할 수 있어요."],
  "error.not_owner": [
    "A stand-in cannot do that to the owner.",
    "임시 방장은 원래 방장에게 그렇게 할 수 없어요.",
  ],
  "error.among_strangers": [
    "Among strangers, a match is played out and the next needs everyone's vote.",
    "빠른 대전에서는 게임을 끝까지 하고, 모두 준비해야 다음 판이 시작돼요.",
  ],
  "error.not_seated": ["You are watching this match.", "지금은 관전 중이에요."],
  "error.not_playing": ["No match is in play.", "진행 중인 게임이 없어요."],
  "error.not_over": ["The match is not over yet.", "게임이 아직 끝나지 않았어요."],
  "error.stale_match": ["That match has ended.", "이미 끝난 게임이에요."],
  "error.too_few_players": [
    "More players are needed. Invite a friend or add a bot.",
    "인원이 모자라요. 친구를 초대하거나 봇을 추가하세요.",
  ],
  "error.rated_match": ["Not during a rated match.", "랭크 게임 중에는 할 수 없어요."],
  "error.look_ahead_off": [
    "This server has look-ahead turned off.",
    "이 서버는 미리 받기를 꺼 두었어요.",
  ],
  "error.no_bots": ["Bots do not play this mode.", "봇이 할 수 없는 모드예요."],
  "error.match_in_play": ["Wait until this match is over.", "이번 게임이 끝난 뒤에 할 수 있어요."],
  "error.no_such_player": ["That player is not here.", "그 플레이어를 찾을 수 없어요."],
  "error.muted": ["The host has muted you.", "방장이 채팅을 막았어요."],
  "error.solo_only": ["This game is played alone.", "혼자서만 할 수 있는 게임이에요."],
  "error.already_played": [
    "You have played today's board. A new one comes at this server's midnight.",
    "오늘의 판은 이미 했어요. 새 판은 서버 시간으로 자정에 열려요.",
  ],
  "error.match_too_long": [
    "This match has run too long. Start a new one.",
    "게임이 너무 길어졌어요. 새로 시작해 주세요.",
  ],
  "error.game_failed": [
    "The game broke, so the match is void.",
    "게임에 오류가 생겨 이번 판은 무효예요.",
  ],
  "error.rate_limited": ["Too fast. Wait a moment.", "너무 빨라요. 잠시만 기다려 주세요."],
  "error.busy": ["The server is busy. Try again.", "서버가 바빠요. 다시 해 보세요."],
  "error.room_moved": ["The room has moved. Try again.", "방이 옮겨졌어요. 다시 해 보세요."],
  "error.storage_failing": [
    "The server cannot save just now.",
    "서버가 지금 저장을 못 하고 있어요.",
  ],
});
