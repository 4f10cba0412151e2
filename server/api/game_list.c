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
        json_t *files = catalog_list_files(settings->catalog, game->id);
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

static void bring_up_to_date(struct game_list *list, const struct api_settings *settings) {
    uint64_t version = catalog_version(settings->catalog);
    if (list->plain.length && list->catalog_version == version)
        return;
    game_list_free(list);
    list->catalog_version = version;
    write_games(settings, &list->plain);
    buffer_append(&list->gzip, list->plain.data, list->plain.length);
    if (!gzip_in_place(&list->gzip, GZIP_LARGE_TEXT))
        abort();
}

void game_list_answer(struct call *call) {
    struct game_list *list = &call->api->game_list;
    bring_up_to_date(list, &call->api->settings);
    const struct buffer *text = call->accepts_gzip ? &list->gzip : &list->plain;
    buffer_printf(&call->headers, "Vary: Accept-Encoding\r\n%s",
                  call->accepts_gzip ? "Content-Encoding: gzip\r\n" : "");
    call_answer_bytes(call, 200, JSON_CONTENT_TYPE, text->data, text->length);
}
