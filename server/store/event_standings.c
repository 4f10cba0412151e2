#include "store/event_standings.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "events/points.h"

#include <stdlib.h>

/* A round in the column `past`: two bytes of the table's number, and one of points. */
enum { PAST_BYTES_A_ROUND = 3 };

static void award_solo_round(struct event_seats *seats, enum solo_order order) {
    struct placing *placings = alloc_zeroed((size_t)seats->count + 1, sizeof *placings);
    for (int i = 0; i < seats->count; i++) {
        const struct event_seat *seat = &seats->seats[i];
        placings[i] = !seat->finished     ? placing_unfinished()
                      : seat->absent      ? placing_absent()
                      : seat->why_void[0] ? placing_void()
                                          : placing_alone(order, seat->won, seat->score);
    }
    points_award(placings, (size_t)seats->count);
    for (int i = 0; i < seats->count; i++) {
        seats->seats[i].rank = placings[i].rank;
        seats->seats[i].points = placings[i].points;
    }
    free(placings);
}

struct event_seats event_seats_read(struct db *db, const char *code, int round) {
    json_t *rules = db_row(db,
                           "SELECT max_seats, against_clock AS 'against_clock?', seated"
                           " FROM event_rounds WHERE event = ? AND number = ?",
                           AS_TEXT(code), AS_INT(round));
    int64_t seated = json_int_at(rules, "seated");
    struct event_seats seats = {alloc_zeroed((size_t)seated + 1, sizeof *seats.seats), 0};
    sqlite3_stmt *row = db_start(db,
                                 "SELECT player, arrival, number, absent, won, score, rank, points,"
                                 " void FROM event_seats WHERE event = ? AND round = ?"
                                 " ORDER BY number, seat LIMIT ?",
                                 AS_TEXT(code), AS_INT(round), AS_INT(seated));
    while (db_next(db, row)) {
        struct event_seat *seat = &seats.seats[seats.count++];
        *seat = (struct event_seat){.arrival = sqlite3_column_int(row, 1),
                                    .table = sqlite3_column_int(row, 2),
                                    .finished = sqlite3_column_type(row, 3) != SQLITE_NULL,
                                    .absent = sqlite3_column_int(row, 3),
                                    .won = sqlite3_column_int(row, 4),
                                    .has_score = sqlite3_column_type(row, 5) != SQLITE_NULL,
                                    .score = sqlite3_column_int64(row, 5),
                                    .rank = sqlite3_column_int(row, 6),
                                    .points = sqlite3_column_int(row, 7)};
        event_copy_column(row, 0, seat->player, sizeof seat->player);
        event_copy_column(row, 8, seat->why_void, sizeof seat->why_void);
    }
    if (json_int_at(rules, "max_seats") == 1)
        award_solo_round(&seats, json_bool_at(rules, "against_clock") ? SOLO_LOWEST_TIME
                                                                      : SOLO_HIGHEST_SCORE);
    json_decref(rules);
    return seats;
}

/* From the first five columns: the id, and `name`, `guest`, `banned` and `program` of `players`. */
static void read_person(sqlite3_stmt *row, struct event_standing *person) {
    person->deleted = sqlite3_column_type(row, 1) == SQLITE_NULL;
    person->banned = sqlite3_column_int(row, 3);
    person->player.guest = person->deleted || sqlite3_column_int(row, 2);
    person->player.program = sqlite3_column_int(row, 4);
    event_copy_column(row, 0, person->player.id, sizeof person->player.id);
    event_copy_column(row, 1, person->player.name, sizeof person->player.name);
    if (person->deleted || person->banned)
        text_copy(person->player.name, sizeof person->player.name, "?");
}

static void read_past(sqlite3_stmt *row, int column, struct event_standing *standing) {
    const uint8_t *past = sqlite3_column_blob(row, column);
    int rounds = sqlite3_column_bytes(row, column) / PAST_BYTES_A_ROUND;
    for (int round = 0; round < EVENT_MAX_ROUNDS; round++)
        standing->scores[round] = NO_SCORE;
    for (int round = 0; round < rounds && round < EVENT_MAX_ROUNDS;
         round++, past += PAST_BYTES_A_ROUND) {
        standing->tables[round] = (uint16_t)(past[0] << 8 | past[1]);
        if (standing->tables[round])
            standing->scores[round] = past[2];
    }
}

/* In order of arrival, and without ranks. */
static struct event_standings read_rows(struct db *db, const struct event *event) {
    struct event_standings all = {.rows =
                                      alloc_zeroed((size_t)event->arrivals + 1, sizeof *all.rows),
                                  .count = event->arrivals,
                                  .seats = event_seats_read(db, event->code, event->round)};
    sqlite3_stmt *row =
        db_start(db,
                 "SELECT player, name, guest, banned, program, arrival, away, removed, bots_met,"
                 " past FROM event_players LEFT JOIN players p ON p.id = player"
                 " WHERE event = ? AND arrival BETWEEN 1 AND ?",
                 AS_TEXT(event->code), AS_INT(event->arrivals));
    while (db_next(db, row)) {
        struct event_standing *standing = &all.rows[sqlite3_column_int(row, 5) - 1];
        read_person(row, standing);
        standing->arrival = sqlite3_column_int(row, 5);
        standing->away = sqlite3_column_int(row, 6) || standing->banned || standing->deleted;
        standing->removed = sqlite3_column_int(row, 7);
        standing->bots_met = sqlite3_column_int(row, 8);
        read_past(row, 9, standing);
    }
    for (int i = 0; i < all.seats.count; i++) {
        const struct event_seat *seat = &all.seats.seats[i];
        struct event_standing *standing = &all.rows[seat->arrival - 1];
        standing->seat = seat;
        standing->tables[event->round - 1] = (uint16_t)seat->table;
        standing->scores[event->round - 1] = (int16_t)(seat->finished ? seat->points : NO_SCORE);
    }
    return all;
}

/* Someone who has not played is listed only while they still might. */
static bool is_listed(const struct event_standing *row, const struct event *event) {
    return !row->removed &&
           (row->has_played || !(row->banned || row->deleted || event->phase == EVENT_OVER));
}

/* Points are few enough to count: `ahead[p]` becomes how many of the listed have more than p. */
enum { MOST_POINTS = 100 * EVENT_MAX_ROUNDS };

static void count_those_ahead(int ahead[MOST_POINTS + 1]) {
    for (int points = MOST_POINTS, sum = 0; points >= 0; points--) {
        int level = ahead[points];
        ahead[points] = sum;
        sum += level;
    }
}

/* Ranks them by their first `rounds` rounds. */
static void rank_after(struct event_standings *all, const struct event *event, int rounds) {
    int ahead[MOST_POINTS + 1] = {0};
    for (struct event_standing *row = all->rows; row < all->rows + all->count; row++) {
        row->points = 0;
        for (int round = 0; round < rounds; round++) {
            row->points += row->scores[round] > 0 ? row->scores[round] : 0;
            row->has_played |= row->tables[round] != 0;
        }
        ahead[row->points] += is_listed(row, event);
    }
    count_those_ahead(ahead);
    for (struct event_standing *row = all->rows; row < all->rows + all->count; row++)
        row->rank = is_listed(row, event) ? ahead[row->points] + 1 : 0;
}

static int compare_standings(const void *left, const void *right) {
    const struct event_standing *a = left, *b = right;
    if (!a->rank != !b->rank)
        return a->rank ? -1 : 1;
    return a->rank != b->rank ? a->rank - b->rank : a->arrival - b->arrival;
}

struct event_standings event_standings_read(struct db *db, const struct event *event) {
    struct event_standings all = read_rows(db, event);
    rank_after(&all, event, event->round - 1);
    for (int i = 0; i < all.count; i++)
        all.rows[i].previous_rank = all.rows[i].has_played ? all.rows[i].rank : 0;
    rank_after(&all, event, event->round);
    for (int i = 0; i < all.count; i++)
        all.listed += all.rows[i].rank > 0;
    qsort(all.rows, (size_t)all.count, sizeof *all.rows, compare_standings);
    return all;
}

void event_standings_free(struct event_standings *standings) {
    free(standings->rows);
    free(standings->seats.seats);
}

void event_standings_settle(struct db *db, const struct event *event) {
    struct event_standings all = read_rows(db, event);
    for (const struct event_standing *row = all.rows; row < all.rows + all.count; row++) {
        if (!row->seat)
            continue;
        uint8_t past[EVENT_MAX_ROUNDS * PAST_BYTES_A_ROUND], *end = past;
        for (int round = 0; round < event->round; round++) {
            *end++ = (uint8_t)(row->tables[round] >> 8);
            *end++ = (uint8_t)row->tables[round];
            *end++ = (uint8_t)(row->scores[round] > 0 ? row->scores[round] : 0);
        }
        db_run(db, "UPDATE event_players SET past = ? WHERE event = ? AND player = ?",
               AS_BLOB(past, end - past), AS_TEXT(event->code), AS_TEXT(row->player.id));
    }
    event_standings_free(&all);
}

void event_write_player(struct buffer *out, const char *key, const struct event_standing *row) {
    json_write_object(out, key);
    json_write_text(out, "id", row->player.id);
    json_write_text(out, "name", row->player.name);
    json_write_bool(out, "guest", row->player.guest);
    if (row->player.program)
        json_write_bool(out, "program", true);
    if (row->banned || row->deleted)
        json_write_bool(out, row->deleted ? "deleted" : "hidden", true);
    json_end_object(out);
}

void event_write_organiser(struct db *db, struct buffer *out, const struct event *event) {
    struct event_standing organiser = {0};
    sqlite3_stmt *row = db_start(db,
                                 "SELECT ?1, name, guest, banned, program"
                                 " FROM (SELECT 1) LEFT JOIN players ON id = ?1",
                                 AS_TEXT(event->organiser));
    while (db_next(db, row))
        read_person(row, &organiser);
    event_write_player(out, "organiser", &organiser);
}
