/* How pages present it: see "Games" in docs/api.md. */
#ifndef GAMES_AUCTION_CARD_H
#define GAMES_AUCTION_CARD_H

#include "games/card.h"

// clang-format off
static const char AUCTION_CARD[] = GAME_CARD({
    "pitch": "Pay to pass, or take the hit.",
    "korean_pitch": "칩을 내고 넘길까, 떠안을까.",
    "color": "#ff94c2",
    "icon": "M12 2q5 4 4 14H8Q7 6 12 2M8 12l-3 4v3l3-3M16 12l3 4v3l-3-3M12 19v3M12 9h.01",
    "modules": ["toy"],
    "rounds": {"party": {"turn_seconds": 20}}
});
// clang-format on

#endif
