/* The routes under /api/players. */
#include "api/call.h"
#include "games/registry.h"

enum { MATCHES_A_PAGE = 20, MAX_MATCHES_A_PAGE = 100 };

static void show_profile(struct call *call) {
    call_answer_query(call, "player_profile", json_pack("{ss}", "player", call->subject));
}

static void list_matches(struct call *call) {
    struct refusal why;
    int limit = MATCHES_A_PAGE;
    if (call_read_number(call, "limit", 1, MAX_MATCHES_A_PAGE, &limit, &why))
        call_answer_query(call, "player_matches",
                          json_pack("{ss si ss*}", "player", call->subject, "limit", limit,
                                    "cursor", call_parameter(call, "cursor")));
    else
        call_refuse(call, &why);
}

static void list_times(struct call *call) {
    const char *id = call_parameter(call, "board");
    const struct leaderboard *board = id ? registry_find_board(id) : NULL;
    if (board)
        call_answer_query(call, "player_times",
                          json_pack("{ss ss}", "player", call->subject, "board", board->id));
    else
        call_fail(call, id ? "bad_field" : "missing_field", "board",
                  "\"board\" must be the id of a leaderboard");
}

const struct route profile_routes[] = {
    {"GET", "players/*", ACCESS_PUBLIC, show_profile},
    {"GET", "players/*/matches", ACCESS_PUBLIC, list_matches},
    {"GET", "players/*/times", ACCESS_PUBLIC, list_times},
    {0},
};
