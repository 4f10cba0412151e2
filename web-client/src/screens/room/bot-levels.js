import { addStrings } from "../../ui/i18n.js";

export const BOT_LEVELS = ["easy", "normal", "hard"];

addStrings({
  "bot.add": ["Add a bot", "봇 추가"],
  "bot.easy": ["Easy", "쉬움"],
  "bot.normal": ["Normal", "보통"],
  "bot.hard": ["Hard", "어려움"],
});
