/* The CPU time of an event's writes on the writer, which every room waits for, and of its queries
 * on a reader: the worst of ten rounds, with a small crowd and with the largest.
 */
#include "base/alloc.h"
#include "store/events.h"

enum { ROUNDS = 10 };
enum measure { START, FIRST_REPORT, REPORT, RESULT, READ, POLL, CLOSE, END, MEASURES };

static void note(const struct rig *rig, double *worst_ms) {
    double ms = (double)rig->last_cpu_ns / 1e6;
    *worst_ms = ms > *worst_ms ? ms : *worst_ms;
}

static void report_all(struct rig *rig, const json_t *tables) {
    struct buffer list = {0};
    for (size_t i = 0; i < json_array_size(tables); i++)
        buffer_printf(&list,
                      "%s{'room':'%s','state':'playing','came':['p0'],'progress':"
                      "{'done':500,'seats':[{'bar':500,'score':null,'out':false}]}}",
                      i ? "," : "", text_at(json_array_get(tables, i), "room"));
    rig_write(rig, "report_tables", "{'tables':[%s]" AT, buffer_text(&list), DAY(0));
    buffer_free(&list);
}

static void play_round(struct rig *rig, double worst_ms[MEASURES], enum measure last) {
    assert_accepted(organise(rig, "start_round", ""));
    note(rig, &worst_ms[START]);
    const json_t *tables = rig_at(read_event(rig), "tables");
    report_all(rig, tables);
    note(rig, &worst_ms[FIRST_REPORT]);
    report_all(rig, tables);
    note(rig, &worst_ms[REPORT]);
    rig_query(rig, "poll_events", "{'watched':['E']" AT, DAY(1));
    note(rig, &worst_ms[POLL]);
    size_t count = json_array_size(tables);
    for (size_t i = 0; i < count; i++) {
        const json_t *table = json_array_get(tables, i);
        char ranks[] = "123456";
        ranks[size_at(table, "players") + (size_t)int_at(table, "bots")] = '\0';
        finish_table(rig, table, ranks, (int)i);
        rig_commit(rig);
        if (i == count / 2 || i == count - 1)
            note(rig, &worst_ms[i == count - 1 ? last : RESULT]);
    }
    rig_query(rig, "event_text", "{'code':'E'}");
    note(rig, &worst_ms[READ]);
}

static void measure(const char *title, const char *round, int players) {
    struct rig *rig = rig_create();
    struct buffer rounds = {0};
    for (int i = 0; i < ROUNDS; i++)
        buffer_printf(&rounds, "%s%s%s", i ? "," : "'rounds':[", round, i == ROUNDS - 1 ? "]" : "");
    gather(rig, players, buffer_text(&rounds));
    double worst_ms[MEASURES] = {0};
    for (int i = 0; i < ROUNDS; i++)
        play_round(rig, worst_ms, i == ROUNDS - 1 ? END : CLOSE);
    printf("%-8s %7d", title, players);
    for (int i = 0; i < MEASURES; i++)
        printf(" %7.2f", worst_ms[i]);
    printf("\n");
    buffer_free(&rounds);
    rig_destroy(rig);
}

int main(void) {
    static const int crowds[] = {30, 500, 1000};
    printf("CPU ms   players   start   first  report  result    read    poll   close     end\n");
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        measure("solo", TIMED, crowds[i]);
        measure("duel", DUEL, crowds[i]);
        measure("auction", AUCTION, crowds[i]);
    }
    return 0;
}
