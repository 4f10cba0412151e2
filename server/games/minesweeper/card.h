/* How pages present it: see "Games" in docs/api.md. */
#ifndef GAMES_MINESWEEPER_CARD_H
#define GAMES_MINESWEEPER_CARD_H

#include "games/card.h"

// clang-format off
static const char MINESWEEPER_CARD[] = GAME_CARD({
    "pitch": "Alone, together, or head to head.",
    "korean_pitch": "혼자서, 다 함께, 또는 맞대결로.",
    "color": "#ffd35c",
    "icon": "M3.5 14.5a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0 -15 0M7 14.5a4 4 0 0 1 3-3.8M9 7.2V5.5h4v1.7M11.5 5.5q.5-4.5 4.5-3q-4-1.5-4.5 3M19.5 4h.01",
    "modules": ["toy", "account"],
    "together": {"mode": "coop"},
    "rounds": {
        "party": {"mode": "race", "level": "beginner", "no_guess": true},
        "duel": {"mode": "duel", "width": 16, "height": 16, "mines": 51},
        "solo": {"level": "beginner", "no_guess": true}
    },
    "shortcuts": [
        {"label": "Expert", "korean_label": "고급", "query": "play=minesweeper&level=expert"},
        {"label": "Daily", "korean_label": "오늘의 판", "query": "play=minesweeper&daily=1"},
        {"label": "Race", "korean_label": "레이스", "query": "quick=minesweeper&mode=race&level=intermediate"},
        {"label": "Duel", "korean_label": "대결", "query": "quick=minesweeper&mode=duel"}
    ],
    "variants": {
        "beginner": {"label": "Beginner", "korean_label": "초급", "query": "level=beginner"},
        "intermediate": {"label": "Intermediate", "korean_label": "중급", "query": "level=intermediate"},
        "expert": {"label": "Expert", "korean_label": "고급", "query": "level=expert"},
        "classic": {"label": "Classic", "korean_label": "클래식", "query": "level=classic"},
        "extreme": {"label": "Extreme", "korean_label": "극한", "query": "level=extreme"},
        "noguess": {"label": "no guessing", "korean_label": "찍기 없음", "query": "no_guess=1",
                    "switch": "No guessing", "korean_switch": "찍기 없음"},
        "daily": {"label": "Daily", "korean_label": "오늘의 판", "query": "daily=1"},
        "race": {"label": "Race", "korean_label": "레이스", "query": "mode=race"},
        "duel": {"label": "Duel", "korean_label": "대결", "query": "mode=duel"}
    }
});
// clang-format on

#endif
