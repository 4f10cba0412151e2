/* The standings by the rules in docs/events.md, from a tally alone. */
#include "base/json_read.h"
#include "events/tally_sheet.h"
#include "support/check.h"

#include <math.h>

enum { MOST_BOTS = 8 };

/* Someone who is ranked in a round. The higher `merit` is the better. */
struct rival {
    struct entry *entry; /* NULL for a bot. */
    double merit;
    /* Among equals, these may be in any order: what parts them is more than the progress shows. */
    bool is_unsure;
    int shown_points;
};

struct field {
    struct rival rivals[MOST_PEOPLE + MOST_BOTS];
    int count;
};

#define ABSENT (-INFINITY)
#define OUT (-1e12)
#define A_WIN 1e12

/* Of the solo games, only Minesweeper is played against the clock. */
static double merit_of(const json_t *round, const json_t *result) {
    double score = (double)json_int_at(result, "score");
    bool won = json_bool_at(result, "won");
    if (!json_bool_at(round, "solo"))
        return -(double)json_int_at(result, "rank");
    if (strcmp(json_text_at(round, "game"), "minesweeper") == 0)
        return won ? A_WIN - score : 0;
    return won * A_WIN + score;
}

/* A table with no result goes by the progress that the big screen last showed. That has no order
 * for finishers or for those who are out, and no seat for someone deleted before the match. */
static void place_by_progress(struct rival *rival, const struct table *table, const json_t *round,
                              int seat) {
    const json_t *seats = json_object_get(json_object_get(table->shown, "progress"), "seats");
    const json_t *own = json_array_get(seats, (size_t)seat);
    int64_t bar = json_int_at(own, "bar"), score = json_int_at(own, "score");
    if (json_bool_at(round, "solo")) {
        rival->merit = (double)score;
    } else if ((int64_t)json_array_size(seats) !=
               table->seat_count + json_int_at(table->shown, "bots")) {
        rival->merit = 0;
        rival->is_unsure =
            rival->entry && (!rival->entry->is_reliable || rival->entry->was_ever_removed);
        rival->is_unsure |= seats != NULL;
    } else {
        rival->merit = json_bool_at(own, "out") ? OUT : (double)(bar + score);
        rival->is_unsure = rival->merit == OUT || bar == 1000;
    }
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

/* Or be a bye. Such a table has no progress, so all who stayed there rank equal. */
static bool may_be_void(const json_t *round) {
    const char *game = json_text_at(round, "game");
    return strcmp(game, "brittle") == 0 || strcmp(game, "botless") == 0;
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
        if (!result && json_bool_at(round, "solo") && tally_has_only_the_deleted(table))
            result = json_array_get(json_object_get(table->shown, "results"), 0);
        struct rival *rival = &field->rivals[field->count++];
        *rival = (struct rival){
            .entry = table->seats[seat].entry,
            .merit = merit_of(round, result),
            .shown_points = (int)json_int_at(
                json_array_get(json_object_get(table->shown, "results"), (size_t)seat), "points")};
        if (!results && !result)
            place_by_progress(rival, table, round, seat);
        else if (!result && !json_bool_at(round, "solo"))
            rival->merit = OUT;
        if (!rival->entry)
            continue;
        if (result && !rival->entry->deleted)
            assert_string_equal(json_text_at(json_object_get(result, "player"), "id"),
                                rival->entry->id);
        if (must_be_served(table, &table->seats[seat]) && (results || !may_be_void(round)))
            assert_is_served(table, round, result);
        if (!came(tally, table, seat))
            rival->merit = ABSENT;
        tally->counts->seats++;
        tally->counts->absent += rival->merit == ABSENT;
    }
    tally->counts->tables++;
    tally->counts->beside_bots += bots > 0;
}

static int points_for(double beaten, int rivals) {
    return rivals == 0 ? 100 : (int)floor(100 * beaten / rivals + 0.5);
}

static void award(struct field *field, int round) {
    for (struct rival *one = field->rivals; one < field->rivals + field->count; one++) {
        if (!one->entry || one->merit == ABSENT)
            continue;
        double beaten = 0, doubt = 0;
        for (struct rival *other = field->rivals; other < field->rivals + field->count; other++) {
            if (other == one || other->merit > one->merit)
                continue;
            beaten += other->merit < one->merit ? 1 : 0.5;
            if (other->merit == one->merit && (one->is_unsure || other->is_unsure))
                doubt += 0.5;
        }
        int least = points_for(beaten - doubt, field->count - 1);
        if (doubt > 0)
            assert_in_range(one->shown_points, least, points_for(beaten + doubt, field->count - 1));
        one->entry->points[round] = doubt > 0 ? one->shown_points : least;
    }
    field->count = 0;
}

static void score_round(struct tally *tally, const json_t *event, int number) {
    const json_t *round = tally_round_of(event, number);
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
    return !entry->removed && entry->was_ever_seated;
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
        struct entry *entry =
            tally_find_entry(tally, json_text_at(json_object_get(row, "player"), "id"));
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
