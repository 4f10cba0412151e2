/* What the short way in for a plain move saves over jansson. */
#include "base/json_read.h"
#include "games/built_in.h"
#include "rooms/hub/plain_move.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MATCH "0123456789abcdef"

enum { READS = 500000 };

static bool read_plainly(const struct move_type *types, const char *text, struct move *move) {
    int64_t id;
    return plain_move_read(types, MATCH, text, strlen(text), move, &id);
}

static bool read_by_jansson(const struct move_type *types, const char *text, struct move *move) {
    struct refusal why;
    json_t *message = json_read_document(text, strlen(text), &why);
    bool is_move =
        move_read(types, move_find_type(types, json_text_at(message, "type")), message, move, &why);
    json_decref(message);
    return is_move;
}

static double measure_us(bool (*read)(const struct move_type *, const char *, struct move *),
                         const char *text) {
    const struct move_type *types = built_in_find_game("minesweeper")->moves;
    struct move move;
    clock_t start = clock();
    for (int i = 0; i < READS; i++)
        if (!read(types, text, &move))
            abort();
    return (double)(clock() - start) / CLOCKS_PER_SEC * 1e6 / READS;
}

static void print_row(const char *name, const char *text) {
    double plain_us = measure_us(read_plainly, text), full_us = measure_us(read_by_jansson, text);
    printf("%-26s %9.2f %11.2f %7.1f\n", name, plain_us, full_us, full_us / plain_us);
}

int main(void) {
    puts("a flag                     plain, us jansson, us   ratio");
    print_row("as nolpan-load sends it", "{\"type\":\"flag\",\"x\":11,\"y\":7}");
    print_row("with a match and an id",
              "{\"type\":\"flag\",\"x\":11,\"y\":7,\"mark\":\"flag\",\"match\":\"" MATCH
              "\",\"id\":42}");
    return 0;
}
