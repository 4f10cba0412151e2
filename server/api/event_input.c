#include "api/event_input.h"

#include "base/calendar.h"
#include "base/event_limits.h"
#include "games/round_choice.h"

enum {
    DEFAULT_WAIT_S = 15,
    MAX_WAIT_S = 600,
    MAX_PAUSE_S = 86400,
    SOLO_LIMIT_S = 180,
    TABLE_LIMIT_S = 1800,
    MIN_LIMIT_S = 10,
    MAX_LIMIT_S = 3600,
    MAX_DAYS_AHEAD = 366
};

static bool read_title(const struct call *call, enum presence presence, json_t *arguments,
                       struct refusal *why) {
    const char *typed = NULL;
    char title[TEXT_SIZE(EVENT_TITLE_CHARACTERS)];
    if (!json_read_text(call->input, "title", presence, &typed, why) ||
        (typed && !text_clean(typed, "title", EVENT_TITLE_CHARACTERS, title, why)))
        return false;
    if (typed)
        json_object_set_new(arguments, "title", json_string(title));
    return true;
}

/* A null is passed on, since it clears the setting. */
static bool read_setting(const struct call *call, const char *key, int64_t max, json_t *arguments,
                         struct refusal *why) {
    int64_t value = -1;
    if (!json_read_int64(call->input, key, OPTIONAL, 0, max, &value, why))
        return false;
    if (json_object_get(call->input, key))
        json_object_set_new(arguments, key, value < 0 ? json_null() : json_integer(value));
    return true;
}

/* A time that has just passed means now; one long past is probably in seconds. */
static bool read_times(const struct call *call, json_t *arguments, struct refusal *why) {
    if (!read_setting(call, "pause_s", MAX_PAUSE_S, arguments, why) ||
        !read_setting(call, "starts_at", JSON_MAX_SAFE_INT, arguments, why))
        return false;
    int64_t ahead_ms = json_int_at(arguments, "starts_at") - call_unix_ms(call);
    return !json_is_integer(json_object_get(arguments, "starts_at")) ||
           (ahead_ms > -DAY_MS && ahead_ms <= MAX_DAYS_AHEAD * DAY_MS) ||
           refuse(why, "bad_field", "starts_at",
                  "\"starts_at\" must be a time in the coming year, in Unix milliseconds");
}

/* NULL when refused. */
static json_t *read_round(const struct call *call, const json_t *given, struct refusal *why) {
    struct round_choice choice;
    if (!round_choice_read(call->api->settings.games, given, &choice, why))
        return NULL;
    int limit_s = choice.solo ? SOLO_LIMIT_S : TABLE_LIMIT_S;
    json_t *round = NULL;
    if (json_read_int(given, "limit_s", OPTIONAL, MIN_LIMIT_S, MAX_LIMIT_S, &limit_s, why))
        round = json_pack("{ss sO sO si si sb si}", "game", choice.game->id, "options",
                          choice.options, "public_options", choice.public_options, "min_seats",
                          choice.terms.min_seats, "max_seats", choice.terms.max_seats,
                          "against_clock", choice.against_clock, "limit_s", limit_s);
    round_choice_free(&choice);
    return round;
}

static bool blame_round(size_t index, struct refusal *why) {
    struct refusal cause = *why;
    refusal_set(why, cause.code, cause.field, "round %zu: %s", index + 1, cause.message);
    why->has_limit = cause.has_limit;
    why->limit = cause.limit;
    return false;
}

static bool read_rounds(const struct call *call, json_t *arguments, struct refusal *why) {
    const json_t *given = json_object_get(call->input, "rounds");
    if (json_array_size(given) == 0)
        return refuse(why, "bad_field", "rounds",
                      "\"rounds\" must be a list of at least one {\"game\", \"options\"}");
    if (json_array_size(given) > EVENT_MAX_ROUNDS)
        return refuse_past(why, EVENT_MAX_ROUNDS, "too_long", "rounds",
                           "\"rounds\" may have at most %d", EVENT_MAX_ROUNDS);
    json_t *rounds = json_array();
    json_object_set_new(arguments, "rounds", rounds);
    for (size_t i = 0; i < json_array_size(given); i++) {
        if (!json_is_object(json_array_get(given, i)))
            return refuse(why, "bad_field", "rounds",
                          "round %zu of \"rounds\" must be {\"game\", \"options\"}", i + 1);
        json_t *round = read_round(call, json_array_get(given, i), why);
        if (!round)
            return blame_round(i, why);
        json_array_append_new(rounds, round);
    }
    return true;
}

bool event_input_new_event(const struct call *call, json_t *arguments, struct refusal *why) {
    int wait_s = DEFAULT_WAIT_S;
    if (!read_title(call, REQUIRED, arguments, why) || !read_rounds(call, arguments, why) ||
        !read_times(call, arguments, why) ||
        !json_read_int(call->input, "wait_s", OPTIONAL, 1, MAX_WAIT_S, &wait_s, why))
        return false;
    json_object_set_new(arguments, "wait_s", json_integer(wait_s));
    return true;
}

bool event_input_changes(const struct call *call, json_t *arguments, struct refusal *why) {
    return read_title(call, OPTIONAL, arguments, why) && read_times(call, arguments, why);
}

bool event_input_new_round(const struct call *call, json_t *arguments, struct refusal *why) {
    json_t *round = read_round(call, call->input, why);
    return round && json_object_set_new(arguments, "round", round) == 0;
}

static bool read_round_number(const struct call *call, enum presence presence, json_t *arguments,
                              struct refusal *why) {
    int round = 0;
    return json_read_int(call->input, "round", presence, 1, EVENT_MAX_ROUNDS, &round, why) &&
           json_object_set_new(arguments, "round", json_integer(round)) == 0;
}

bool event_input_next_round(const struct call *call, json_t *arguments, struct refusal *why) {
    json_object_set_new(arguments, "games", registry_list_ids(call->api->settings.games));
    return read_round_number(call, OPTIONAL, arguments, why);
}

bool event_input_round_number(const struct call *call, json_t *arguments, struct refusal *why) {
    return read_round_number(call, REQUIRED, arguments, why);
}

bool event_input_player(const struct call *call, json_t *arguments, struct refusal *why) {
    const char *id = "";
    if (!json_read_text(call->input, "player", REQUIRED, &id, why))
        return false;
    if (strlen(id) >= ID_SIZE)
        return refuse(why, "no_such_player", "player", "\"player\" must be a player's id");
    return json_object_set_new(arguments, "player", json_string(id)) == 0;
}

bool event_input_room(const struct call *call, json_t *arguments, struct refusal *why) {
    const char *typed = "";
    char code[ROOM_CODE_SIZE];
    if (!json_read_text(call->input, "room", REQUIRED, &typed, why))
        return false;
    if (!hub_parse_code(typed, code))
        return refuse(why, "no_such_room", "room", "\"room\" must be a table's code");
    return json_object_set_new(arguments, "room", json_string(code)) == 0;
}
