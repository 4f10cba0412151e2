#include "events/meetings.h"

#include "base/alloc.h"

#include <stdbool.h>
#include <stdlib.h>

struct past_seat {
    int table, player;
};

static int by_table(const void *left, const void *right) {
    const struct past_seat *a = left, *b = right;
    return a->table - b->table;
}

static void add_table(struct meetings *meetings, const struct past_seat *seats, size_t count,
                      int weight) {
    for (size_t a = 0; a < count; a++) {
        uint16_t *row = &meetings->weights[(size_t)seats[a].player * meetings->count];
        for (size_t b = 0; b < count; b++)
            if (a != b)
                row[seats[b].player] = (uint16_t)(row[seats[b].player] + weight);
    }
}

struct meetings meetings_count(const struct seating_request *request) {
    struct meetings meetings = {.count = (size_t)request->count};
    meetings.weights = alloc_zeroed(meetings.count * meetings.count, sizeof(uint16_t));
    struct past_seat *seats = alloc_zeroed(meetings.count, sizeof *seats);
    for (int round = 0; round < SEATING_MAX_ROUNDS; round++) {
        size_t seated = 0;
        for (int player = 0; player < request->count; player++) {
            int table = request->players[player].past_tables[round];
            if (table != 0)
                seats[seated++] = (struct past_seat){table, player};
        }
        qsort(seats, seated, sizeof *seats, by_table);
        for (size_t first = 0, end = 0; first < seated; first = end) {
            while (end < seated && seats[end].table == seats[first].table)
                end++;
            bool is_rematch = request->max_seats == 2 && end - first == 2;
            add_table(&meetings, &seats[first], end - first, is_rematch ? REMATCH_WEIGHT : 1);
        }
    }
    free(seats);
    return meetings;
}

void meetings_free(struct meetings *meetings) {
    free(meetings->weights);
}
