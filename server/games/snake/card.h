/* How pages present it: see "Games" in docs/api.md. */
#ifndef GAMES_SNAKE_CARD_H
#define GAMES_SNAKE_CARD_H

#include "games/card.h"

// clang-format off
static const char SNAKE_CARD[] = GAME_CARD({
    "pitch": "Eat, grow, outlast your friends.",
    "korean_pitch": "먹고, 자라고, 끝까지 살아남기.",
    "color": "#6fe7ae",
    "icon": "M3 19h12a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h7M20 5h.01",
    "modules": ["toy"],
    "rounds": {"party": {}}
});
// clang-format on

#endif
