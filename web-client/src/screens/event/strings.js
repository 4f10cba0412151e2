// The words that several parts of an event's pages use, and its refusals.
import { addStrings } from "../../ui/i18n.js";

addStrings({
  "event.round": ["Round {n}", "{n}라운드"],
  "event.round.of": ["Round {n} of {all}", "{n}/{all} 라운드"],
  "event.rounds": ["Rounds", "라운드"],
  "event.table": ["Table {n}", "{n}번 테이블"],
  "event.players": ["{n} {n|player|players}", "{n}명"],
  "event.points": ["Points", "점수"],
  "event.rank": ["Rank", "순위"],
  "event.rank.of": ["#{rank} of {all}", "{all}명 중 {rank}위"],
  "event.standings": ["Standings", "순위표"],
  "event.watch": ["Watch", "관전"],
  "event.you": ["you", "나"],
  "event.absent": ["absent", "불참"],
  "event.away": ["sitting out", "쉬는 중"],
  "event.find": ["Find a player", "플레이어 찾기"],
  "event.save": ["Save", "저장"],

  "field.event_title": ["Title", "이벤트 이름"],
  "field.starts_at": ["Start time", "시작 시각"],
  "field.pause_s": ["Next round", "다음 라운드 시작"],
  "field.limit_s": ["Time limit", "제한 시간"],
  "field.rounds": ["Rounds", "라운드"],
  "error.not_organiser": ["Only the organiser can do that.", "주최자만 할 수 있어요."],
  "error.round_in_play": ["A round is still being played.", "아직 라운드가 진행 중이에요."],
  "error.event_over": ["This event is over.", "이미 끝난 이벤트예요."],
  "error.event_full": ["This event is full.", "이벤트 정원이 다 찼어요."],
  "error.event_deleted": ["This event has been called off.", "이벤트가 취소됐어요."],
  "error.no_players": ["Nobody is there to play yet.", "아직 참가할 사람이 없어요."],
  "error.no_rounds": ["Add at least one round.", "라운드를 하나 이상 넣어 주세요."],
  "error.past_start": ["That start time has passed.", "이미 지난 시각이에요."],
  "error.too_many_events": [
    "Too many events are open. Finish one first, or try again later.",
    "열려 있는 이벤트가 너무 많아요. 하나를 먼저 끝내거나 나중에 다시 해 보세요.",
  ],
  "error.too_many_events.player": [
    "They already organise all the events that they may.",
    "그 사람은 이미 열 수 있는 만큼 이벤트를 열었어요.",
  ],
  "error.too_many_rounds": [
    "This event has all the rounds that it may.",
    "라운드를 더 넣을 수 없어요.",
  ],
  "error.bad_field.round": ["The rounds have changed meanwhile.", "그사이 라운드가 바뀌었어요."],
  "error.bad_field.starts_at": [
    "A start time must be in the coming year, and be set before the first round.",
    "시작 시각은 1년 안이어야 하고, 첫 라운드 전에만 정할 수 있어요.",
  ],
  "error.in_round": ["Round {limit}: {field}", "{limit}라운드: {field}"],
  "error.not_competitive": [
    "A round needs a game that ranks its players.",
    "순위를 가릴 수 있는 게임만 라운드로 넣을 수 있어요.",
  ],
});
