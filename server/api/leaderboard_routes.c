/* Leaderboards, and the caller's standing on the daily one. */
#include "api/call.h"
#include "api/game_entry.h"
#include "api/turnstile.h"
#include "games/registry.h"

enum {
    ROWS_A_PAGE = 50,
    MAX_ROWS_A_PAGE = 100,
    ROWS_A_SPREADSHEET = 10000,
    MAX_NAMED_PLAYERS = 100,
    PERIODS_A_PAGE = 10,
    MAX_PERIODS_A_PAGE = 30
};
/* Of a list: the store needs them for a name that begins or ends with a comma. */
enum { MAX_BLANK_PARTS = 30 };

static void list_boards(struct call *call) {
    json_t *boards = json_array();
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(call->api->settings.games, i)); i++)
        for (const struct leaderboard *board = game->boards; board->id; board++)
            json_array_append_new(boards, game_entry_board(game, board));
    call_answer(call, 200, json_pack("{so}", "boards", boards));
}

static bool read_players(const struct call *call, json_t *arguments, struct refusal *why) {
    const char *text = call_parameter(call, "players");
    if (!text)
        return true;
    json_t *parts = json_array();
    size_t count = 0, blanks = 0;
    do {
        size_t length = strcspn(text, ",");
        bool is_blank = strspn(text, " ") == length;
        if (is_blank ? ++blanks <= MAX_BLANK_PARTS : ++count <= MAX_NAMED_PLAYERS)
            json_array_append_new(parts, json_stringn(text, length));
        text += length;
    } while (*text++);
    json_object_set_new(arguments, "players", parts);
    return count <= MAX_NAMED_PLAYERS ||
           refuse_past(why, MAX_NAMED_PLAYERS, "too_long", "players",
                       "\"players\" may name at most %d", MAX_NAMED_PLAYERS);
}

static void answer_csv(struct call *call, const json_t *answer) {
    if (json_text_at(answer, "next")[0])
        buffer_printf(&call->headers, "X-Next-Cursor: %s\r\n", json_text_at(answer, "next"));
    const char *first_date = json_text_at(answer, "first_date");
    buffer_printf(&call->headers, "Content-Disposition: attachment; filename=\"%s%s%s.csv\"\r\n",
                  registry_find_board(call->api->settings.games, call->subject)->id,
                  first_date[0] ? "-" : "", first_date);
    call_pass_on_as(call, "text/csv; charset=utf-8", answer);
}

static void read_spreadsheet(struct call *call, const json_t *nothing) {
    (void)nothing;
    call_query(call, "leaderboard_csv", json_incref(call->notes), answer_csv);
}

/* Takes `arguments`. It waits its turn among the exports, so that a reader is always free. */
static void send_spreadsheet(struct call *call, json_t *arguments) {
    json_object_update_new(call->notes, arguments);
    json_object_set_new(call->notes, "spreadsheet", json_true());
    call->is_large = true;
    turnstile_enter(&call->api->exports, call, read_spreadsheet);
}

static bool read_limit(const struct call *call, bool for_spreadsheet, json_t *arguments,
                       struct refusal *why) {
    int most = for_spreadsheet ? ROWS_A_SPREADSHEET : MAX_ROWS_A_PAGE;
    int limit = for_spreadsheet ? most : ROWS_A_PAGE;
    if (!call_read_number(call, "limit", 1, most, &limit, why))
        return false;
    json_object_set_new(arguments, "limit", json_integer(limit));
    return true;
}

/* NULL when it has refused the call. */
static const struct leaderboard *find_board(struct call *call) {
    const struct leaderboard *board = registry_find_board(call->api->settings.games, call->subject);
    if (!board)
        call_fail(call, "no_such_board", NULL, "no such leaderboard; api/leaderboards lists them");
    return board;
}

static void show_board(struct call *call) {
    enum { FORMAT_JSON, FORMAT_CSV, FORMAT_SPREADSHEET };
    static const char *const formats[] = {"json", "csv", "spreadsheet", NULL};
    const struct leaderboard *board = find_board(call);
    if (!board)
        return;
    bool daily = board->kind == BOARD_DAILY;
    const char *date = call_parameter(call, "date");
    int format = FORMAT_JSON;
    struct refusal why;
    json_t *arguments =
        json_pack("{ss sb ss* ss* ss* ss*}", "board", board->id, "daily", daily, "date", date,
                  "period", call_parameter(call, "period"), "cursor",
                  call_parameter(call, "cursor"), "around", call_parameter(call, "around"));
    if (!json_read_choice(call->input, "format", OPTIONAL, formats, &format, &why) ||
        !read_limit(call, format == FORMAT_SPREADSHEET, arguments, &why) ||
        !read_players(call, arguments, &why)) {
        json_decref(arguments);
        call_refuse(call, &why);
        return;
    }
    if (format == FORMAT_JSON)
        call_answer_query(call, "leaderboard_page", arguments);
    else if (format == FORMAT_CSV)
        call_query(call, "leaderboard_csv", arguments, answer_csv);
    else
        send_spreadsheet(call, arguments);
}

static void list_winners(struct call *call) {
    static const char *const periods[] = {"week", "month", NULL};
    const struct leaderboard *board = find_board(call);
    if (!board)
        return;
    int period = 0, limit = PERIODS_A_PAGE;
    struct refusal why;
    if (!json_read_choice(call->input, "period", OPTIONAL, periods, &period, &why) ||
        !call_read_number(call, "limit", 1, MAX_PERIODS_A_PAGE, &limit, &why)) {
        call_refuse(call, &why);
        return;
    }
    call_answer_query(call, "leaderboard_winners",
                      json_pack("{ss sb ss ss* si}", "board", board->id, "daily",
                                board->kind == BOARD_DAILY, "period", periods[period], "date",
                                call_parameter(call, "date"), "limit", limit));
}

/* With no id, the first one. */
static const struct leaderboard *find_daily_board(const struct call *call, const char *id) {
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(call->api->settings.games, i)); i++)
        for (const struct leaderboard *board = game->boards; board->id; board++)
            if (board->kind == BOARD_DAILY && (!id || text_is_word(id, board->id)))
                return board;
    return NULL;
}

static void show_daily(struct call *call) {
    const struct leaderboard *board = find_daily_board(call, call_parameter(call, "board"));
    if (board)
        call_answer_query(call, "daily_status",
                          json_pack("{ss ss}", "board", board->id, "player", call->player.id));
    else
        call_fail(call, "bad_field", "board", "\"board\" must be the id of a daily board");
}

const struct route leaderboard_routes[] = {
    {"GET", "leaderboards", ACCESS_ANY_ORIGIN, list_boards},
    {"GET", "leaderboards/*", ACCESS_ANY_ORIGIN, show_board},
    {"GET", "leaderboards/*/winners", ACCESS_ANY_ORIGIN, list_winners},
    {"GET", "daily", ACCESS_OPTIONAL, show_daily},
    {0},
};
