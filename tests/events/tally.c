#include "events/tally.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PEOPLE = 64, MOST_TABLES = 512, MOST_ROUNDS = 20, MOST_BOTS = 8 };
/* An organiser's end of a table goes by its last report, which is this old at most. */
enum { REPORT_MS = 2500 };

struct entry {
    char id[ID_SIZE];
    bool is_reliable, away, removed, was_ever_removed, was_ever_seated, expelled, deleted;
    int points[MOST_ROUNDS + 1]; /* By round, from 1. */
};

struct seat {
    struct entry *entry;
    bool set_out, was_seated, was_reported;
    int64_t seated_at_ms;
    int seated_after_crashes;
};

struct table {
    char room[ROOM_CODE_SIZE], match[ID_SIZE];
    int round, seat_count;
    struct seat seats[MOST_PEOPLE];
    int64_t laid_at_ms, lasted_ms;
    bool ended_by_organiser;
    json_t *shown;   /* As the event last had it. */
    json_t *results; /* Of the first `over`. */
    json_t *stored;  /* The match's own page, when it had just ended. */
};

struct tally {
    struct venue *venue;
    struct tally_counts *counts;
    struct entry entries[MOST_PEOPLE];
    struct table tables[MOST_TABLES];
    int entry_count, table_count, round;
};

struct tally *tally_create(struct venue *venue, struct tally_counts *counts) {
    struct tally *tally = alloc_zeroed(1, sizeof *tally);
    tally->venue = venue;
    tally->counts = counts;
    return tally;
}

void tally_destroy(struct tally *tally) {
    for (int i = 0; i < tally->table_count; i++) {
        json_decref(tally->tables[i].shown);
        json_decref(tally->tables[i].results);
        json_decref(tally->tables[i].stored);
    }
    free(tally);
}

static struct entry *find_entry(struct tally *tally, const char *player) {
    for (int i = 0; i < tally->entry_count; i++)
        if (strcmp(tally->entries[i].id, player) == 0)
            return &tally->entries[i];
    return NULL;
}

static struct table *find_table(struct tally *tally, const char *room) {
    for (int i = 0; i < tally->table_count; i++)
        if (strcmp(tally->tables[i].room, room) == 0)
            return &tally->tables[i];
    return NULL;
}

/* Nobody hears of a table before it is stored. */
static struct table *known_table(struct tally *tally, const char *room) {
    struct table *table = find_table(tally, room);
    assert_non_null(table);
    return table;
}

static struct seat *find_seat(struct table *table, const char *player) {
    for (int i = 0; i < table->seat_count; i++)
        if (strcmp(table->seats[i].entry->id, player) == 0)
            return &table->seats[i];
    return NULL;
}

static bool is_over(const json_t *shown) {
    return strcmp(json_text_at(shown, "state"), "over") == 0;
}

void tally_note_joined(struct tally *tally, const char *player, bool is_reliable) {
    struct entry *entry = find_entry(tally, player);
    if (!entry) {
        entry = &tally->entries[tally->entry_count++];
        text_copy(entry->id, sizeof entry->id, player);
    }
    assert_false(entry->removed);
    entry->is_reliable = is_reliable;
    entry->away = false;
}

void tally_note_left(struct tally *tally, const char *player) {
    struct entry *entry = find_entry(tally, player);
    if (entry)
        entry->away = true;
}

void tally_note_removed(struct tally *tally, const char *player, bool removed) {
    struct entry *entry = find_entry(tally, player);
    assert_non_null(entry);
    entry->removed = removed;
    entry->was_ever_removed |= removed;
}

void tally_note_expelled(struct tally *tally, const char *player, bool deleted) {
    struct entry *entry = find_entry(tally, player);
    assert_non_null(entry);
    entry->away = entry->expelled = true;
    entry->deleted = deleted;
}

void tally_note_table_ended(struct tally *tally, const char *room) {
    struct table *table = known_table(tally, room);
    if (is_over(table->shown))
        return;
    table->ended_by_organiser = true;
    for (struct seat *seat = table->seats; seat < table->seats + table->seat_count; seat++)
        seat->was_reported = seat->was_seated &&
                             seat->seated_after_crashes == tally->venue->crashes &&
                             tally->venue->now_ms - seat->seated_at_ms > REPORT_MS;
}

void tally_note_sent_to(struct tally *tally, const char *player, int round, const char *room) {
    struct table *table = known_table(tally, room);
    assert_int_equal(table->round, round);
    assert_non_null(find_seat(table, player));
}

void tally_note_set_out(struct tally *tally, const char *player, const char *room) {
    struct seat *seat = find_seat(known_table(tally, room), player);
    if (seat)
        seat->set_out = true;
}

void tally_note_seated(struct tally *tally, const char *player, const char *room) {
    struct seat *seat = find_seat(known_table(tally, room), player);
    assert_non_null(seat);
    if (seat->was_seated && seat->seated_after_crashes == tally->venue->crashes)
        return;
    seat->was_seated = true;
    seat->seated_at_ms = tally->venue->now_ms;
    seat->seated_after_crashes = tally->venue->crashes;
}

static void note_match(struct table *table, const char *match) {
    if (table->match[0])
        assert_string_equal(match, table->match);
    text_copy(table->match, sizeof table->match, match);
}

void tally_note_room(struct tally *tally, const json_t *room) {
    struct table *table = known_table(tally, json_text_at(room, "code"));
    if (json_text_at(room, "match")[0])
        note_match(table, json_text_at(room, "match"));
}

/* Such a table's match may be gone from view. */
static bool has_only_the_deleted(const struct table *table) {
    for (int i = 0; i < table->seat_count; i++)
        if (!table->seats[i].entry->deleted)
            return false;
    return true;
}

static void assert_same(const json_t *one, const json_t *other, const char *key) {
    assert_true(json_equal(json_object_get(one, key), json_object_get(other, key)));
}

void tally_note_over(struct tally *tally, const char *room, const json_t *over) {
    struct table *table = known_table(tally, room);
    json_t *results = json_object_get(over, "results");
    note_match(table, json_text_at(over, "match"));
    if (!table->ended_by_organiser && !has_only_the_deleted(table))
        assert_string_equal(json_text_at(table->shown, "match"), table->match);
    if (!table->results)
        table->results = json_incref(results);
    assert_int_equal(json_array_size(results), json_array_size(table->results));
    for (size_t i = 0; i < json_array_size(results); i++) {
        assert_same(json_array_get(results, i), json_array_get(table->results, i), "rank");
        assert_same(json_array_get(results, i), json_array_get(table->results, i), "score");
    }
}

static void add_table(struct tally *tally, json_t *shown, int times_seated[MOST_PEOPLE]) {
    assert_null(find_table(tally, json_text_at(shown, "room")));
    assert_true(tally->table_count < MOST_TABLES);
    struct table *table = &tally->tables[tally->table_count++];
    text_copy(table->room, sizeof table->room, json_text_at(shown, "room"));
    table->round = tally->round;
    table->laid_at_ms = tally->venue->now_ms;
    table->shown = json_incref(shown);
    size_t index;
    json_t *id;
    json_array_foreach(json_object_get(shown, "players"), index, id) {
        struct entry *entry = find_entry(tally, json_string_value(id));
        assert_non_null(entry);
        table->seats[table->seat_count++].entry = entry;
        times_seated[entry - tally->entries]++;
        entry->was_ever_seated = true;
    }
}

static void add_round(struct tally *tally, const json_t *event) {
    assert_int_equal(json_int_at(event, "round"), ++tally->round);
    for (int i = 0; i < tally->table_count; i++)
        assert_true(is_over(tally->tables[i].shown));
    int times_seated[MOST_PEOPLE] = {0};
    size_t index;
    json_t *shown;
    json_array_foreach(json_object_get(event, "tables"), index, shown)
        add_table(tally, shown, times_seated);
    for (int i = 0; i < tally->entry_count; i++)
        assert_int_equal(times_seated[i], !tally->entries[i].away && !tally->entries[i].removed);
}

static json_t *find_match(struct tally *tally, const char *match) {
    return stepped_store_query(
        &tally->venue->store, "find_match",
        json_pack("{ss sI}", "match", match, "at", (json_int_t)venue_unix_ms(tally->venue)));
}

static void follow_table(struct tally *tally, json_t *shown, bool solo) {
    struct table *table = known_table(tally, json_text_at(shown, "room"));
    assert_int_equal(table->round, tally->round);
    assert_same(table->shown, shown, "players");
    if (is_over(table->shown)) {
        assert_true(is_over(shown));
        if (!has_only_the_deleted(table))
            assert_same(table->shown, shown, "match");
        if (!solo)
            assert_same(table->shown, shown, "results");
    } else {
        table->lasted_ms = tally->venue->now_ms - table->laid_at_ms;
        if (json_text_at(shown, "match")[0])
            table->stored = find_match(tally, json_text_at(shown, "match"));
    }
    json_decref(table->shown);
    table->shown = json_incref(shown);
}

static const json_t *round_of(const json_t *event, int round) {
    return json_array_get(json_object_get(event, "rounds"), (size_t)round - 1);
}

void tally_follow(struct tally *tally, const json_t *event) {
    if (json_int_at(event, "round") != tally->round)
        add_round(tally, event);
    bool is_in_play = false;
    size_t index;
    json_t *shown;
    json_array_foreach(json_object_get(event, "tables"), index, shown) {
        follow_table(tally, shown, json_bool_at(round_of(event, tally->round), "solo"));
        is_in_play |= !is_over(shown);
    }
    assert_int_equal(strcmp(json_text_at(event, "phase"), "playing") == 0, is_in_play);
}

/* Someone who is ranked in a round. The higher `merit` is the better. */
struct rival {
    struct entry *entry; /* NULL for a bot. */
    double merit;
};

struct field {
    struct rival rivals[MOST_PEOPLE + MOST_BOTS];
    int count;
};

#define ABSENT (-INFINITY)
#define NO_RESULT (-1e12)
#define A_WIN 1e12

/* Of the solo games, only Minesweeper is played against the clock. */
static double merit_of(const json_t *round, const json_t *result) {
    double score = (double)json_int_at(result, "score");
    bool won = json_bool_at(result, "won");
    if (!json_bool_at(round, "solo"))
        return result ? -(double)json_int_at(result, "rank") : NO_RESULT;
    if (strcmp(json_text_at(round, "game"), "minesweeper") == 0)
        return won ? A_WIN - score : 0;
    return won * A_WIN + score;
}

/* If nobody was there to see the end, the match's own page has it. */
static const json_t *results_of(struct tally *tally, const struct table *table) {
    if (!table->stored) {
        tally->counts->without_result++;
        return NULL;
    }
    assert_false(table->ended_by_organiser);
    tally->counts->results_seen += table->results != NULL;
    tally->counts->results_unseen += table->results == NULL;
    const json_t *results =
        table->results ? table->results : json_object_get(table->stored, "results");
    assert_non_null(results);
    return results;
}

static const json_t *result_at(const json_t *results, int seat) {
    for (size_t i = 0; i < json_array_size(results); i++)
        if (json_int_at(json_array_get(results, i), "seat") == seat)
            return json_array_get(results, i);
    return NULL;
}

static bool must_be_served(const struct table *table, const struct seat *seat) {
    return seat->entry->is_reliable && !seat->entry->was_ever_removed && !table->ended_by_organiser;
}

/* Of someone who set out and never saw their seat, only the server can say. */
static bool came(struct tally *tally, const struct table *table, int number) {
    const struct seat *seat = &table->seats[number];
    if (!seat->set_out && !must_be_served(table, seat))
        return false;
    if (table->ended_by_organiser ? seat->was_reported
                                  : seat->was_seated || must_be_served(table, seat))
        return true;
    tally->counts->attendance_unsure++;
    return !json_bool_at(json_array_get(json_object_get(table->shown, "results"), (size_t)number),
                         "absent");
}

/* No crash, and nothing that others do, costs a reliable player their seat or their result. */
static void assert_is_served(const struct table *table, const json_t *round, const json_t *result) {
    assert_true(result || table->lasted_ms >= 1000 * json_int_at(round, "limit_s"));
    assert_true(!json_bool_at(result, "left") ||
                table->lasted_ms >= 1000 * json_int_at(round, "limit_s"));
}

static void add_rivals(struct tally *tally, const struct table *table, const json_t *round,
                       struct field *field) {
    const json_t *results = results_of(tally, table);
    int bots = (int)json_int_at(table->shown, "bots");
    for (int seat = 0; seat < table->seat_count + bots; seat++) {
        const json_t *result = result_at(results, seat);
        /* Nothing else is kept of a deleted player's game. */
        if (!result && json_bool_at(round, "solo") && has_only_the_deleted(table))
            result = json_array_get(json_object_get(table->shown, "results"), 0);
        struct rival *rival = &field->rivals[field->count++];
        *rival = (struct rival){table->seats[seat].entry, merit_of(round, result)};
        if (!rival->entry)
            continue;
        if (result && !rival->entry->deleted)
            assert_string_equal(json_text_at(json_object_get(result, "player"), "id"),
                                rival->entry->id);
        if (must_be_served(table, &table->seats[seat]))
            assert_is_served(table, round, result);
        if (!came(tally, table, seat))
            rival->merit = ABSENT;
        tally->counts->seats++;
        tally->counts->absent += rival->merit == ABSENT;
    }
    tally->counts->tables++;
    tally->counts->beside_bots += bots > 0;
}

static void award(struct field *field, int round) {
    for (struct rival *one = field->rivals; one < field->rivals + field->count; one++) {
        if (!one->entry || one->merit == ABSENT)
            continue;
        double beaten = 0;
        for (struct rival *other = field->rivals; other < field->rivals + field->count; other++)
            if (other != one && other->merit <= one->merit)
                beaten += other->merit < one->merit ? 1 : 0.5;
        one->entry->points[round] =
            field->count == 1 ? 100 : (int)floor(100 * beaten / (field->count - 1) + 0.5);
    }
    field->count = 0;
}

static void score_round(struct tally *tally, const json_t *event, int number) {
    const json_t *round = round_of(event, number);
    struct field field = {0};
    for (int i = 0; i < tally->table_count; i++) {
        if (tally->tables[i].round != number)
            continue;
        add_rivals(tally, &tally->tables[i], round, &field);
        if (!json_bool_at(round, "solo"))
            award(&field, number);
    }
    award(&field, number);
    tally->counts->rounds++;
}

static int total_of(const struct entry *entry) {
    int total = 0;
    for (int round = 1; round <= MOST_ROUNDS; round++)
        total += entry->points[round];
    return total;
}

static bool is_listed(const struct entry *entry) {
    return !entry->removed && (entry->was_ever_seated || !entry->expelled);
}

static int rank_of(const struct tally *tally, const struct entry *entry) {
    int rank = 1;
    for (int i = 0; i < tally->entry_count; i++)
        rank += is_listed(&tally->entries[i]) && total_of(&tally->entries[i]) > total_of(entry);
    return rank;
}

void tally_check_standings(struct tally *tally, const json_t *event) {
    for (int round = 1; round <= tally->round; round++)
        score_round(tally, event, round);
    int times_listed[MOST_PEOPLE] = {0}, rank = 1;
    size_t index;
    json_t *row;
    json_array_foreach(json_object_get(event, "standings"), index, row) {
        struct entry *entry = find_entry(tally, json_text_at(json_object_get(row, "player"), "id"));
        assert_non_null(entry);
        times_listed[entry - tally->entries]++;
        const json_t *scores = json_object_get(row, "scores");
        for (int round = 1; round <= tally->round; round++)
            assert_int_equal(json_integer_value(json_array_get(scores, (size_t)round - 1)),
                             entry->points[round]);
        assert_int_equal(json_int_at(row, "points"), total_of(entry));
        assert_int_equal(json_int_at(row, "rank"), rank_of(tally, entry));
        assert_true(rank_of(tally, entry) >= rank);
        rank = rank_of(tally, entry);
    }
    for (int i = 0; i < tally->entry_count; i++)
        assert_int_equal(times_listed[i], is_listed(&tally->entries[i]));
}
