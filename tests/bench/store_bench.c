/* The worst case of each costly operation of the store: the CPU time of its longest commit on the
 * writer, which every room waits for, or of its query on a reader.
 */
#include "base/alloc.h"
#include "store/checks.h"
#include "store/veteran.h"

#include <unistd.h>

#define DAILY "minesweeper-daily"

enum { MATCHES = 100000, DAILIES = 1000, TOKENS = 1000, NAMES = 100, NAMESAKES = 30 };

enum { BURST_MS = 250, REST_MS = 750 }; /* As api/upkeep.c paces slices. */

static struct rig *rig;

static double cpu_ms(void) {
    return (double)rig->last_cpu_ns / 1e6;
}

static void report(const char *title, const json_t *answer) {
    if (rig_code(answer)[0]) {
        fprintf(stderr, "%s: %s\n", title, rig_code(answer));
        exit(1);
    }
    printf("%-52s %8.1f\n", title, cpu_ms());
}

#define WRITE(title, ...) (rig_commit(rig), report(title, rig_write(rig, __VA_ARGS__)))
#define QUERY(title, ...) (rig_commit(rig), report(title, rig_query(rig, __VA_ARGS__)))
#define AT ",'at':%" PRId64 "}"

static void prune(const char *title, int64_t at) {
    double worst_ms = 0, total_ms = 0, rest_at_ms = BURST_MS;
    int slices = 0;
    for (bool more = true; more; slices++) {
        more = json_bool_at(rig_write(rig, "prune", "{'at':%" PRId64 "}", at), "more");
        total_ms += cpu_ms();
        worst_ms = cpu_ms() > worst_ms ? cpu_ms() : worst_ms;
        if (total_ms >= rest_at_ms) {
            usleep(REST_MS * 1000);
            rest_at_ms = total_ms + BURST_MS;
        }
    }
    printf("%-52s %8.1f  (%d slices, mean %.1f)\n", title, worst_ms, slices, total_ms / slices);
}

static void log_in_everywhere(int epoch) {
    for (int i = 0; i < TOKENS; i++)
        rig_send(rig, "log_in", "{'player':'mina','password_epoch':%d,'token_hash':'%064x'" AT,
                 epoch, (unsigned)i * 2654435761U, DAY(0));
}

static void measure_a_veteran(void) {
    add_account(rig, "mina");
    finish_solo(rig, "best", "mina", 10, DAY(0), RANKED);
    finish_solo(rig, "held", "mina", 5, DAY(0), RANKED ",'held':true");
    veteran_add_dailies(rig, "mina", DAILY, DAILIES, DAY(0));
    veteran_add_records(rig, "mina", BOARD, MATCHES, DAY(0));
    rig_reopen(rig);
    prune("pruning that keeps 1,000 dailies", DAY(0));
    QUERY("profile, of 100,000 records and 1,000 dailies", "player_profile", "{'player':'mina'" AT,
          DAY(0));
    QUERY("times", "player_times", "{'player':'mina','board':'" BOARD "'}");
    QUERY("times, on a board with none", "player_times", "{'player':'mina','board':'snake'}");
    QUERY("export", "player_export", "{'player':'mina'}");
    WRITE("approve", "approve_result", "{'match':'held'" AT, DAY(0));
    WRITE("strike", "strike_result", "{'match':'held'" AT, DAY(0));
    WRITE("ban", "set_banned", "{'player':'mina','banned':true" AT, DAY(0));
    prune("  its slices", DAY(0));
    WRITE("unban", "set_banned", "{'player':'mina','banned':false" AT, DAY(0));
    prune("  its slices", DAY(0));
    log_in_everywhere(0);
    WRITE("a new password, with 1,000 tokens", "set_secrets",
          "{'player':'mina','password_epoch':0,'password_hash':'h','token_hash':'t'" AT, DAY(0));
    log_in_everywhere(1);
    WRITE("delete", "delete_player", "{'player':'mina'}");
    prune("  its slices", DAY(0));
}

static void play_at_length(const char *match) {
    rig_send(rig, "save_room", "{'code':'%s','state':'s','match':'%s'" AT, match, match, DAY(0));
    struct buffer rows = {0};
    for (unsigned i = 0, length = 0; length < 32 << 20; rows.length = 0) {
        for (; rows.length < 16384; i++)
            buffer_printf(&rows, "%u m %u flag %u %u\n", i * 7, i % 8, i * 2654435761U % 100,
                          i * 40503U % 97);
        rig->port.append(rig->store, match, rows.data, rows.length);
        length += (unsigned)rows.length;
        rig_commit(rig);
    }
    buffer_free(&rows);
}

static void measure_a_long_match(void) {
    add_account(rig, "joon");
    play_at_length("long");
    WRITE("loading a room with a journal of 32 MB", "load_room", "{'code':'long'}");
    finish_solo(rig, "long", "joon", 1, DAY(0), "'unranked':'custom'");
    report("finishing its match", rig_write(rig, "barrier", "{}"));
    prune("  its slices", DAY(0));
    WRITE("dropping its journal", "delete_room", "{'code':'long'}");
    prune("  its slices", DAY(0));
    QUERY("reading its replay", "find_replay", "{'match':'long'}");
    prune("pruning it", DAY(RIG_KEEP_REPLAY_DAYS + 1));
}

static void measure_namesakes(void) {
    struct buffer names = {0};
    for (int i = 0; i < NAMES * NAMESAKES; i++) {
        char id[16];
        snprintf(id, sizeof id, "g%d", i);
        rig_send(rig, "add_guest", "{'player':{'id':'%s','name':'n%d'},'token_hash':'%s'" AT, id,
                 i % NAMES, id, DAY(0));
        finish_solo(rig, id, id, i * 37, DAY(0), RANKED);
        if (i < NAMES)
            buffer_printf(&names, "%s'n%d'", i ? "," : "", i);
    }
    QUERY("a page of 100 names, of 30 guests each", "leaderboard_page",
          "{'board':'" BOARD "','limit':100,'players':[%s]" AT, buffer_text(&names), DAY(0));
    WRITE("renaming a guest", "rename_guest", "{'player':{'id':'g0','name':'other'}}");
    prune("pruning 3,000 guests", DAY(RIG_KEEP_GUEST_DAYS + 1));
    buffer_free(&names);
}

int main(void) {
    void (*const parts[])(void) = {measure_a_veteran, measure_a_long_match, measure_namesakes};
    printf("%-52s %8s\n", "operation", "CPU ms");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rig = rig_create();
        parts[i]();
        rig_destroy(rig);
    }
    return 0;
}
