import { addStrings } from "../../ui/i18n.js";

addStrings({
  "pingpong.court": [
    "Ping-pong paddle. Space serves, left and right move, and up swings.",
    "핑퐁 라켓. 스페이스로 서브하고, 좌우 방향키로 움직이고, 위 방향키로 쳐올리세요.",
  ],
  "pingpong.solo": ["Keep it up", "공 띄우기"],
  "pingpong.no_options": ["Ping-pong has no options.", "핑퐁에는 설정이 없어요."],
  "pingpong.no_webgl": [
    "Ping-pong needs WebGL, which this browser lacks or has turned off.",
    "핑퐁에는 WebGL이 필요한데, 이 브라우저에는 없거나 꺼져 있어요.",
  ],
  "pingpong.no_scene": [
    "The 3D scene did not load. Reload the page to try again.",
    "3D 화면을 불러오지 못했어요. 페이지를 새로 고쳐 주세요.",
  ],
  "pingpong.serve.mouse": ["Click or press Space to serve", "클릭하거나 스페이스를 눌러 서브"],
  "pingpong.serve.touch": ["Touch to serve", "화면을 눌러 서브"],
  "pingpong.unplayed": ["No ball was played", "친 공이 없어요"],
  "pingpong.tip": ["Lift the paddle to meet the ball", "공이 내려오면 라켓을 살짝 들어 올리세요"],
  "pingpong.waiting": ["Waiting for {name} to serve", "{name} 님의 서브를 기다리는 중"],
  "pingpong.skip": ["Skip this turn", "이번 차례 넘기기"],
  "pingpong.hits": ["Hits", "횟수"],
  "pingpong.best": ["Best", "최고"],
  "pingpong.last": ["Replay: {n}", "다시 보기: {n}"],
  "pingpong.board": ["Leaderboard", "순위표"],
  "pingpong.theirs": ["{name}: {n} {n|hit|hits}", "{name} 님이 {n}번 쳤어요"],
  "pingpong.total": ["Hits: {n}", "{n}번 쳤어요"],
  "pingpong.record": ["New best: {n}!", "최고 기록 {n}번!"],
  "pingpong.end.dropped": ["Dropped", "떨어졌어요"],
  "pingpong.end.too_high": ["Too high", "너무 높아요"],
  "pingpong.end.rested": ["The ball came to rest", "공이 멈췄어요"],
  "pingpong.end.stalled": ["Play stopped", "게임이 멈췄어요"],
  "pingpong.rules.goal": [
    "Keep the ball in the air. Each real bounce adds one; a resting ball adds nothing.",
    "공을 계속 띄우세요. 제대로 튈 때마다 1점이고, 얹혀 있는 공은 점수가 없어요.",
  ],
  "pingpong.rules.move": [
    "The paddle follows the mouse or a finger. With keys, ← → or A D move it and ↑, W or Space swings.",
    "라켓은 마우스나 손가락을 따라와요. 키보드는 ← → 또는 A D로 움직이고 ↑, W, 스페이스로 쳐올려요.",
  ],
  "pingpong.rules.tilt": [
    "It tilts toward the edges, and the ball swerves more as the count grows.",
    "가장자리로 갈수록 라켓이 기울고, 횟수가 늘수록 공이 더 많이 휘어요.",
  ],
  "pingpong.rules.once": [
    "You have one ball, until it drops, flies too high or comes to rest.",
    "공은 하나뿐이에요. 떨어지거나, 너무 높이 뜨거나, 멈추면 끝나요.",
  ],
  "pingpong.rules.end": [
    "When the ball drops, flies too high or comes to rest, a new one comes. Friends take turns, a ball each.",
    "공이 떨어지거나, 너무 높이 뜨거나, 멈추면 새 공이 나와요. 여럿이면 한 공씩 돌아가며 해요.",
  ],
  "unranked.pingpong.left": ["the player left in mid-game", "게임 도중에 화면을 떠났어요"],
  "unranked.pingpong.unplayed": ["nobody played this ball", "아무도 치지 않은 공이에요"],
  "unranked.pingpong.behind": ["play fell over 2 s behind the clock", "진행이 2초 넘게 지연됐어요"],
  "unranked.pingpong.no_hits": ["the ball was never hit", "공을 한 번도 치지 못했어요"],
});
