/* The routes under /api/players. */
#include "api/call.h"
#include "api/losses.h"
#include "games/registry.h"

enum { MATCHES_A_PAGE = 20, MAX_MATCHES_A_PAGE = 100 };

/* The subject as a name, with each bare "+" read as `plus`. */
static json_t *read_subject(const struct call *call, char plus) {
    struct buffer name = {0};
    for (const char *at = call->subject; *at; at++)
        buffer_append_char(&name, (char)(*at == HTTP_NAMED_SLASH  ? '/'
                                         : *at == HTTP_NAMED_PLUS ? plus
                                                                  : *at));
    json_t *text = json_string(buffer_text(&name));
    buffer_free(&name);
    return text;
}

/* Adds to `arguments`. Browsers and proxies resolve a path, so some names pass only in a query. */
static json_t *with_player(const struct call *call, json_t *arguments) {
    const char *name = call_parameter(call, "name");
    if (name && strcmp(call->subject, "-") == 0) {
        json_object_set_new(arguments, "name", json_string(name));
    } else {
        json_object_set_new(arguments, "player", read_subject(call, '+'));
        json_object_set_new(arguments, "name", read_subject(call, ' '));
    }
    return arguments;
}

static void answer_about_player(struct call *call, const char *operation, json_t *arguments) {
    call_answer_query(call, operation, with_player(call, arguments));
}

static void show_profile(struct call *call) {
    answer_about_player(call, "player_profile", json_object());
}

static void list_matches(struct call *call) {
    struct refusal why;
    int limit = MATCHES_A_PAGE;
    if (call_read_number(call, "limit", 1, MAX_MATCHES_A_PAGE, &limit, &why))
        answer_about_player(
            call, "player_matches",
            json_pack("{si ss*}", "limit", limit, "cursor", call_parameter(call, "cursor")));
    else
        call_refuse(call, &why);
}

static void list_times(struct call *call) {
    const char *id = call_parameter(call, "board");
    const struct leaderboard *board =
        id ? registry_find_board(call->api->settings.games, id) : NULL;
    if (board)
        answer_about_player(call, "player_times", json_pack("{ss}", "board", board->id));
    else
        call_fail(call, id ? "bad_field" : "missing_field", "board",
                  "\"board\" must be the id of a leaderboard");
}

static void list_losses(struct call *call) {
    json_t *games = json_array();
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(call->api->settings.games, i)); i++)
        if (game->career)
            json_array_append_new(games, json_string(game->id));
    call_query(call, "player_losses", with_player(call, json_pack("{so}", "games", games)),
               losses_answer);
}

const struct route profile_routes[] = {
    {"GET", "players/*", ACCESS_PUBLIC, show_profile},
    {"GET", "players/*/matches", ACCESS_PUBLIC, list_matches},
    {"GET", "players/*/times", ACCESS_PUBLIC, list_times},
    {"GET", "players/*/losses", ACCESS_PUBLIC, list_losses},
    {0},
};
