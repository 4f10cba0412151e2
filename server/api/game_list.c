#include "api/game_list.h"

#include "api/call.h"
#include "api/game_entry.h"
#include "base/gzip.h"
#include "base/json_write.h"
#include "catalog/catalog.h"
#include "games/registry.h"

#include <stdlib.h>

static void write_games(const struct api_settings *settings, struct buffer *out) {
    json_write_object(out, NULL);
    json_write_array(out, "games");
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(settings->games, i)); i++) {
        json_t *files = NULL;
        game_entry_write(game, files, out);
        json_decref(files);
    }
    json_end_array(out);
    json_end_object(out);
}

void game_list_free(struct game_list *list) {
    buffer_free(&list->plain);
    buffer_free(&list->gzip);
}

void game_list_answer(struct call *call) {
    struct buffer text = {0};
    write_games(&call->api->settings, &text);
    call_answer_bytes(call, 200, JSON_CONTENT_TYPE, text.data, text.length);
    buffer_free(&text);
}
