#include "base/alloc.h"
#include "base/json_read.h"
#include "events/tally_sheet.h"
#include "support/check.h"

#include <stdlib.h>

/* An organiser's end of a table goes by its last report, which is this old at most. */
enum { REPORT_MS = 2500 };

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

struct entry *tally_find_entry(struct tally *tally, const char *player) {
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
    struct entry *entry = tally_find_entry(tally, player);
    if (!entry) {
        entry = &tally->entries[tally->entry_count++];
        text_copy(entry->id, sizeof entry->id, player);
    }
    assert_false(entry->removed);
    entry->is_reliable = is_reliable;
    entry->away = false;
}

void tally_note_left(struct tally *tally, const char *player) {
    struct entry *entry = tally_find_entry(tally, player);
    if (entry)
        entry->away = true;
}

void tally_note_removed(struct tally *tally, const char *player, bool removed) {
    struct entry *entry = tally_find_entry(tally, player);
    assert_non_null(entry);
    entry->removed = removed;
    entry->was_ever_removed |= removed;
}

void tally_note_expelled(struct tally *tally, const char *player, bool deleted) {
    struct entry *entry = tally_find_entry(tally, player);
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

bool tally_has_only_the_deleted(const struct table *table) {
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
    if (!table->ended_by_organiser && !tally_has_only_the_deleted(table))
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
        struct entry *entry = tally_find_entry(tally, json_string_value(id));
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
        if (!tally_has_only_the_deleted(table))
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

const json_t *tally_round_of(const json_t *event, int round) {
    return json_array_get(json_object_get(event, "rounds"), (size_t)round - 1);
}

void tally_follow(struct tally *tally, const json_t *event) {
    if (json_int_at(event, "round") != tally->round)
        add_round(tally, event);
    bool is_in_play = false;
    size_t index;
    json_t *shown;
    json_array_foreach(json_object_get(event, "tables"), index, shown) {
        follow_table(tally, shown, json_bool_at(tally_round_of(event, tally->round), "solo"));
        is_in_play |= !is_over(shown);
    }
    assert_int_equal(strcmp(json_text_at(event, "phase"), "playing") == 0, is_in_play);
}
