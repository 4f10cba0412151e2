/* Starting a round. Each table is written as a resting room whose state only describes it, and
 * which its first `join` wakes; so a round starts in one commit, and nobody is seated twice.
 */
#include "base/alloc.h"
#include "base/json_write.h"
#include "base/table_code.h"
#include "events/seating.h"
#include "store/event_standings.h"
#include "store/saved_rooms.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

static_assert((int)EVENT_MAX_ROUNDS == (int)SEATING_MAX_ROUNDS, "seating knows every past round");

enum { MAX_CODE_DRAWS = 1000, SHARED_CODE_LETTERS = 3, DRAWS_ALIKE = 3 };
enum { WAIT_FOR_GAME_MS = 30000 };

struct start {
    struct db *db;
    const struct event *event;
    json_t *rules; /* The round's row. */
    int64_t at, starts_at;
    struct rng rng;
    struct event_standing *players; /* Those to be seated. */
    int count;
    struct buffer description; /* What all tables share comes first. */
    size_t shared_length;
    char last_code[TABLE_CODE_SIZE];
};

static void seed_round(struct start *start) {
    const char *secret = json_text_at(start->rules, "seed");
    uint8_t round = (uint8_t)start->event->round, seed[RNG_SEED_SIZE];
    crypto_generichash(seed, sizeof seed, &round, 1, (const uint8_t *)secret, strlen(secret));
    rng_seed(&start->rng, seed);
}

static void describe_round(struct start *start) {
    struct buffer *out = &start->description;
    const char *options = json_text_at(start->rules, "options");
    json_write_object(out, NULL);
    json_write_object(out, "new_table");
    json_write_text(out, "event", start->event->code);
    json_write_int(out, "round", start->event->round);
    json_write_text(out, "title", start->event->title);
    json_write_text(out, "game", json_text_at(start->rules, "game"));
    json_write_raw(out, "options", options, strlen(options));
    json_write_int(out, "began_at", start->at);
    json_write_int(out, "starts_at", start->starts_at);
    json_write_int(out, "limit_s", json_int_at(start->rules, "limit_s"));
    start->shared_length = out->length;
}

static const char *describe_table(struct start *start, const struct seating_table *table,
                                  int number) {
    struct buffer *out = &start->description;
    out->length = start->shared_length;
    json_write_int(out, "number", number);
    json_write_int(out, "bots", table->bots);
    json_write_array(out, "players");
    for (int seat = 0; seat < table->count; seat++)
        event_write_player(out, NULL, &start->players[table->players[seat]]);
    json_end_array(out);
    json_end_object(out);
    json_end_object(out);
    return buffer_text(out);
}

/* A code is not used again while its event is kept: a cluster's node may still hold its room. */
static bool claim_code(struct start *start, const struct seating_table *table, int number,
                       const char *code) {
    struct db *db = start->db;
    if (!db_run(db, "INSERT OR IGNORE INTO rooms VALUES (?, NULL, ?, ?, ?)", AS_TEXT(code),
                AS_INT(ROOM_RESTS_A_WEEK), AS_INT(start->at),
                AS_TEXT(describe_table(start, table, number))))
        return false;
    if (db_run(db,
               "INSERT OR IGNORE INTO event_tables (event, round, number, room, bots, starts_at)"
               " VALUES (?, ?, ?, ?, ?, ?)",
               AS_TEXT(start->event->code), AS_INT(start->event->round), AS_INT(number),
               AS_TEXT(code), AS_INT(table->bots), AS_INT(start->starts_at)))
        return true;
    db_run(db, "DELETE FROM rooms WHERE code = ?", AS_TEXT(code));
    return false;
}

/* A round's codes begin alike while they can, so that they go into few pages of the indexes. */
static void open_room(struct start *start, const struct seating_table *table, int number) {
    for (int draws = 0; draws < MAX_CODE_DRAWS && !db_failed(start->db); draws++) {
        char code[TABLE_CODE_SIZE];
        table_code_draw(&start->rng, code);
        if (number > 1 && draws < DRAWS_ALIKE)
            memcpy(code, start->last_code, SHARED_CODE_LETTERS);
        memcpy(start->last_code, code, sizeof code);
        if (claim_code(start, table, number, code))
            return;
    }
    db_fail(start->db, SQLITE_CONSTRAINT, "no code is left for a table");
}

static void lay_table(struct start *start, const struct seating_table *table, int number) {
    const struct event *event = start->event;
    open_room(start, table, number);
    for (int seat = 0; seat < table->count; seat++) {
        const struct event_standing *player = &start->players[table->players[seat]];
        db_run(start->db,
               "INSERT INTO event_seats (event, round, number, seat, player, arrival)"
               " VALUES (?, ?, ?, ?, ?, ?)",
               AS_TEXT(event->code), AS_INT(event->round), AS_INT(number), AS_INT(seat),
               AS_TEXT(player->player.id), AS_INT(player->arrival));
        if (table->bots)
            db_run(
                start->db,
                "UPDATE event_players SET bots_met = bots_met + 1 WHERE event = ? AND player = ?",
                AS_TEXT(event->code), AS_TEXT(player->player.id));
    }
}

static struct seating draw_seating(struct start *start) {
    struct seating_player *players = alloc_zeroed((size_t)start->count, sizeof *players);
    for (int i = 0; i < start->count; i++) {
        players[i].points = start->players[i].points;
        players[i].bots_met = start->players[i].bots_met;
        memcpy(players[i].past_tables, start->players[i].tables, sizeof players[i].past_tables);
    }
    struct seating_request request = {players, start->count,
                                      (int)json_int_at(start->rules, "min_seats"),
                                      (int)json_int_at(start->rules, "max_seats")};
    struct seating seating = seating_draw(&request, &start->rng);
    free(players);
    return seating;
}

/* Returns how many tables it took. */
static int seat_players(struct start *start) {
    start->rules = db_row(start->db,
                          "SELECT game, options, min_seats, max_seats, limit_s, seed"
                          " FROM event_rounds CROSS JOIN events ON code = event"
                          " WHERE event = ? AND number = ?",
                          AS_TEXT(start->event->code), AS_INT(start->event->round));
    if (!start->rules)
        return 0;
    seed_round(start);
    describe_round(start);
    struct seating seating = draw_seating(start);
    int tables = seating.table_count;
    for (int i = 0; i < tables; i++)
        lay_table(start, &seating.tables[i], i + 1);
    seating_free(&seating);
    buffer_free(&start->description);
    json_decref(start->rules);
    return tables;
}

/* False if there is nobody to seat. */
static bool begin_round(struct db *db, struct event *event, int64_t at) {
    struct event_standings standings = event_standings_read(db, event);
    struct start start = {.db = db,
                          .event = event,
                          .at = at,
                          .starts_at = at + event->wait_s * INT64_C(1000),
                          .players = standings.rows};
    for (int i = 0; i < standings.listed; i++)
        if (!standings.rows[i].away)
            start.players[start.count++] = standings.rows[i];
    event->next_at = EVENT_UNSET;
    if (start.count > 0) {
        event->round++;
        event->phase = EVENT_PLAYING;
        event->tables = seat_players(&start);
        event->tables_over = 0;
        db_run(db,
               "UPDATE event_rounds SET started_at = ?, seated = ? WHERE event = ? AND number = ?",
               AS_INT(at), AS_INT(start.count), AS_TEXT(event->code), AS_INT(event->round));
        event_touch(db, event, at);
    }
    event_standings_free(&standings);
    return start.count > 0;
}

/* "games" are those of the node that asks, since the store knows none. */
static bool lacks_next_game(struct db *db, const struct event *event, const json_t *arguments) {
    return json_object_get(arguments, "games") &&
           db_number(db,
                     "SELECT game NOT IN (SELECT value FROM json_each(?)) FROM event_rounds"
                     " WHERE event = ? AND number = ?",
                     AS_FIELD(arguments, "games"), AS_TEXT(event->code), AS_INT(event->round + 1));
}

static bool has_organiser(struct db *db, const struct event *event) {
    return db_number(db, "SELECT NOT banned FROM players WHERE id = ?", AS_TEXT(event->organiser));
}

static json_t *start_on_word(struct db *db, struct event *event, const json_t *arguments) {
    int64_t meant = json_int_at(arguments, "round");
    if (meant && meant <= event->round)
        return event_brief(event);
    if (event->phase == EVENT_PLAYING)
        return operation_refusal("round_in_play", NULL, "a table is still in play");
    if (meant > event->round + 1)
        return operation_refusal("bad_field", "round", "that \"round\" is not the next one");
    if (lacks_next_game(db, event, arguments))
        return operation_refusal(
            "unknown_game", "round",
            "this server no longer has the game of the next \"round\": drop it");
    if (!begin_round(db, event, json_int_at(arguments, "at")))
        return operation_refusal("no_players", NULL, "nobody is here to play");
    return NULL;
}

/* With nobody there it is no longer due, until someone joins. Without its game it waits for that to
 * come back, or for the organiser to drop it, if there is one. */
static json_t *start_if_due(struct db *db, struct event *event, const json_t *arguments) {
    int64_t at = json_int_at(arguments, "at");
    if (event->next_at == EVENT_UNSET || event->next_at > at ||
        json_int_at(arguments, "round") != event->round + 1)
        return event_brief(event);
    if (lacks_next_game(db, event, arguments) && has_organiser(db, event))
        event->next_at = at + WAIT_FOR_GAME_MS;
    else
        begin_round(db, event, at);
    return NULL;
}

static json_t *start_round(const struct operation_context *context, const json_t *arguments) {
    return event_apply(context->db, arguments,
                       json_text_at(arguments, "by")[0] ? start_on_word : start_if_due);
}

const struct operation event_start_operations[] = {
    {"start_round", OPERATION_WRITE, start_round},
    {0},
};
