/* The route that follows finished matches. */
#include "api/call.h"
#include "games/registry.h"

#include <stdlib.h>

enum { MATCHES_A_PAGE = 50, MAX_MATCHES_A_PAGE = 100, MAX_CURSOR_DIGITS = 18 };

/* `game` is NULL for all. */
static void list_matches_of(struct call *call, const char *game) {
    struct refusal why;
    int limit = MATCHES_A_PAGE;
    json_int_t after = strtoll(json_text_at(call->input, "after"), NULL, 10);
    if (call_read_number(call, "limit", 1, MAX_MATCHES_A_PAGE, &limit, &why))
        call_answer_query(call, "list_matches",
                          json_pack("{sI si ss*}", "after", after, "limit", limit, "game", game));
    else
        call_refuse(call, &why);
}

static void list_matches_of_removed(struct call *call, const json_t *edition) {
    const json_t *error = json_object_get(edition, "error");
    if (!error)
        list_matches_of(call, json_text_at(edition, "game"));
    else if (strcmp(json_text_at(error, "code"), "not_found") == 0)
        call_fail(call, "unknown_game", "game", "this server has no such game");
    else
        call_fail(call, json_text_at(error, "code"), NULL, json_text_at(error, "message"));
}

static void list_matches(struct call *call) {
    const char *after = json_text_at(call->input, "after"), *named = call_parameter(call, "game");
    const struct game *game = named ? registry_find_game(call->api->settings.games, named) : NULL;
    if (after[strspn(after, "0123456789")] || strlen(after) > MAX_CURSOR_DIGITS) {
        call_fail(call, "bad_field", "after",
                  "\"after\" must be the \"next\" of an earlier answer");
    } else if (named && !game) {
        call->takes_refusal = true;
        call_query(call, "find_edition", json_pack("{ss}", "game", named), list_matches_of_removed);
    } else {
        list_matches_of(call, game ? game->id : NULL);
    }
}

const struct route feed_routes[] = {
    {"GET", "matches", ACCESS_PUBLIC, list_matches},
    {0},
};
