#include "games/built_in.h"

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

const struct game *built_in_game_at(size_t index) {
    return index < COUNT_OF(games) ? games[index] : NULL;
}

const struct game *built_in_find_game(const char *id) {
    for (size_t i = 0; i < COUNT_OF(games); i++)
        if (text_is_word(id, games[i]->id))
            return games[i];
    return NULL;
}

const struct leaderboard *built_in_find_board(const char *id) {
    const struct leaderboard *board = NULL;
    for (size_t i = 0; !board && i < COUNT_OF(games); i++)
        board = game_find_board(games[i], id);
    return board;
}
