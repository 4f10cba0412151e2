#include "api/game_entry.h"

#include "base/json_write.h"

json_t *game_entry_board(const struct game *game, const struct leaderboard *board) {
    static const char *const kinds[] = {
        [BOARD_RECORDS] = "records", [BOARD_DAILY] = "daily", [BOARD_RATINGS] = "ratings"};
    return json_pack("{ss ss ss ss ss ss}", "id", board->id, "title", board->title, "order",
                     board->order == LOWER_WINS ? "asc" : "desc", "game", game->id, "kind",
                     kinds[board->kind], "unit", board->unit);
}

static struct game_terms default_terms(const struct game *game) {
    struct game_terms terms = {0};
    struct refusal why;
    json_t *none = json_object();
    json_decref(game->check_options(game, none, &terms, &why));
    json_decref(none);
    return terms;
}

void game_entry_write(const struct game *game, const json_t *files, struct buffer *out) {
    struct game_terms terms = default_terms(game);
    json_t *boards = json_array();
    for (const struct leaderboard *board = game->boards; board->id; board++)
        json_array_append_new(boards, game_entry_board(game, board));
    json_t *entry =
        json_pack("{ss ss ss si si sb sb so ss* sO*}", "id", game->id, "title", game->title,
                  "korean_title", game->korean_title, "min_seats", terms.min_seats, "max_seats",
                  terms.max_seats, "bots", terms.bots, "bots_cover", terms.bots_cover, "boards",
                  boards, "edition", game->edition, "files", files);
    json_t *card = json_loads(game->card, 0, NULL);
    json_object_update_missing(entry, card);
    json_write_value(out, NULL, entry);
    json_decref(card);
    json_decref(entry);
}
