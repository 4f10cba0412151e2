/* One game's entry, for any edition that a match or a room may name. */
#include "api/call_edition.h"
#include "api/game_entry.h"
#include "catalog/catalog.h"

static void answer_entry(struct call *call, const struct game *game, const json_t *files) {
    struct buffer out = {0};
    game_entry_write(game, files, &out);
    call_answer_bytes(call, 200, JSON_CONTENT_TYPE, out.data, out.length);
    buffer_free(&out);
}

static void answer_retired(struct call *call, const json_t *stored) {
    answer_entry(call,
                 registry_find_edition(call->api->settings.games, json_text_at(stored, "game"),
                                       json_text_at(stored, "edition")),
                 json_object_get(stored, "files"));
}

static void load_retired(struct call *call, const json_t *stored) {
    call_with_edition(call, json_text_at(stored, "game"), json_text_at(stored, "edition"), stored,
                      answer_retired);
}

static void show_game(struct call *call) {
    const struct api_settings *settings = &call->api->settings;
    const char *edition = call_parameter(call, "edition");
    const struct game *game = registry_find_game(settings->games, call->subject);
    if (game && (!edition || (game->edition && strcmp(game->edition, edition) == 0))) {
        json_t *files = catalog_list_files(settings->catalog, game->id);
        answer_entry(call, game, files);
        json_decref(files);
        return;
    }
    call_query(call, "find_edition",
               json_pack("{ss ss*}", "game", call->subject, "edition", edition), load_retired);
}

const struct route edition_routes[] = {
    {"GET", "games/*", ACCESS_PUBLIC, show_game},
    {0},
};
