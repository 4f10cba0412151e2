#include "games/game.h"

#include "base/json_write.h"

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
