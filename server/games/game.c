#include "games/game.h"

#include "base/json_write.h"
#include "base/text.h"

const char *const bot_level_names[] = {"easy", "normal", "hard", NULL};

void game_write_summary(const struct game *game, const json_t *summary, const char *key,
                        struct buffer *out) {
    if (!game || !game->write_summary || !json_is_object(summary)) {
        json_write_value(out, key, summary);
        return;
    }
    json_write_object(out, key);
    game->write_summary(summary, out);
    json_end_object(out);
}

json_t *game_read_view(const struct game *game, const struct buffer *text, struct budget *budget) {
    enum { UNITS_A_PARSED_BYTE = 6, QUICK_BYTES_A_UNIT = 8 };
    int64_t length = (int64_t)text->length;
    if (game->read_view) {
        budget_spend(budget, length / QUICK_BYTES_A_UNIT);
        return game->read_view(text->data, text->length);
    }
    budget_spend(budget, length * UNITS_A_PARSED_BYTE);
    return json_loadb(text->data, text->length, 0, NULL);
}

json_t *game_public_options(const struct game *game, const json_t *options) {
    json_t *shown = json_object();
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)options, key, value)
        if (!game->secret_option || strcmp(key, game->secret_option) != 0)
            json_object_set_new(shown, key, json_deep_copy(value));
    return shown;
}

const struct leaderboard *game_find_board(const struct game *game, const char *id) {
    for (const struct leaderboard *board = game->boards; board->id; board++)
        if (text_is_word(id, board->id))
            return board;
    return NULL;
}

struct game_progress game_read_progress(const struct game *game, const struct game_state *state) {
    struct game_progress progress = {.done = PROGRESS_NONE};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        progress.seat[seat] = (struct seat_progress){.bar = PROGRESS_NONE, .score = PROGRESS_NONE};
    game->progress(state, &progress);
    return progress;
}
