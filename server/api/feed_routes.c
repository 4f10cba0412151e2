/* The route that follows finished matches. */
#include "api/call.h"
#include "games/registry.h"

#include <stdlib.h>

enum { MATCHES_A_PAGE = 50, MAX_MATCHES_A_PAGE = 100, MAX_CURSOR_DIGITS = 18 };

static void list_matches(struct call *call) {
    struct refusal why;
    int limit = MATCHES_A_PAGE;
    const char *after = json_text_at(call->input, "after"), *named = call_parameter(call, "game");
    const struct game *game = named ? registry_find_game(call->api->settings.games, named) : NULL;
    if (after[strspn(after, "0123456789")] || strlen(after) > MAX_CURSOR_DIGITS)
        call_fail(call, "bad_field", "after",
                  "\"after\" must be the \"next\" of an earlier answer");
    else if (named && !game)
        call_fail(call, "unknown_game", "game", "this server has no such game");
    else if (!call_read_number(call, "limit", 1, MAX_MATCHES_A_PAGE, &limit, &why))
        call_refuse(call, &why);
    else
        call_answer_query(call, "list_matches",
                          json_pack("{sI si ss*}", "after", (json_int_t)strtoll(after, NULL, 10),
                                    "limit", limit, "game", game ? game->id : NULL));
}

const struct route feed_routes[] = {
    {"GET", "matches", ACCESS_PUBLIC, list_matches},
    {0},
};
