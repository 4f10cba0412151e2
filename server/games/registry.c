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

const struct game *registry_require_game(const char *id, struct refusal *why) {
    const struct game *game = registry_find_game(id);
    if (game)
        return game;
    struct buffer ids = {0};
    for (size_t i = 0; (game = registry_game_at(i)); i++)
        buffer_printf(&ids, "%s%s", i ? ", " : "", game->id);
    refuse(why, "unknown_game", "game", "\"game\" must be one of: %s", buffer_text(&ids));
    buffer_free(&ids);
    return NULL;
}
