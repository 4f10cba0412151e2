#include "games/registry.h"

#include "base/alloc.h"
#include "base/text.h"

extern const struct game minesweeper_game;
extern const struct game auction_game;
extern const struct game snake_game;
extern const struct game pingpong_game;

static const struct game *const games[] = {
    &minesweeper_game,
    &auction_game,
    &snake_game,
    &pingpong_game,
};

const struct game *registry_game_at(size_t index) {
    return index < COUNT_OF(games) ? games[index] : NULL;
}

const struct game *registry_find_game(const char *id) {
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (text_is_word(id, games[i]->id))
            return games[i];
    return NULL;
}

const struct leaderboard *registry_find_board(const char *id) {
    for (size_t i = 0; i < COUNT_OF(games); i++)
        for (const struct leaderboard *board = games[i]->boards; board->id; board++)
            if (text_is_word(id, board->id))
                return board;
    return NULL;
}
