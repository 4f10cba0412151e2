/* How pages present it: see "Games" in docs/api.md. */
#ifndef GAMES_PINGPONG_CARD_H
#define GAMES_PINGPONG_CARD_H

#include "games/card.h"

// clang-format off
static const char PINGPONG_CARD[] = GAME_CARD({
    "pitch": "Keep the rally going, in 3D.",
    "korean_pitch": "3D로 이어 가는 랠리.",
    "color": "#74c7ff",
    "icon": "M3 10a7 7 0 1 0 14 0a7 7 0 1 0 -14 0M14 16l4.5 5 2.5-2.5-5-4.5M19.3 4a1.2 1.2 0 1 0 2.4 0a1.2 1.2 0 1 0 -2.4 0",
    "modules": ["toy", "ahead"],
    "rounds": {"solo": {}}
});
// clang-format on

#endif
