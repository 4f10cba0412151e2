/* What a tally has written down, from which standings.c works out the score. */
#ifndef TESTS_EVENTS_TALLY_SHEET_H
#define TESTS_EVENTS_TALLY_SHEET_H

#include "events/tally.h"

enum { MOST_PEOPLE = 64, MOST_TABLES = 512, MOST_ROUNDS = 20 };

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

/* NULL for someone who has not joined. */
struct entry *tally_find_entry(struct tally *tally, const char *player);
/* Such a table's match may be gone from view. */
bool tally_has_only_the_deleted(const struct table *table);
const json_t *tally_round_of(const json_t *event, int round);

#endif
