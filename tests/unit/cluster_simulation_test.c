/* Routing and takeover with no I/O: seeded evenings on three nodes, which are killed, stopped,
 * frozen and cut off while messages are lost. CLUSTER_SEED and CLUSTER_SEEDS give other and more.
 */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "cluster/rooms/owned_rooms.h"
#include "nodes/players.h"
#include "support/check.h"

#include <inttypes.h>
#include <stdlib.h>

enum { UPSETS = 12, CALM_MS = 50000 };

static void wait_ms(struct players *players, int64_t duration_ms) {
    for (int64_t end_ms = players->fleet->now_ms + duration_ms; players->fleet->now_ms < end_ms;)
        players_tick(players);
}

static void note_if_unfiled(void *room, void *found) {
    *(bool *)found |= ((const struct owned_room *)room)->copy.result.length > 0;
}

/* Between the commit of a match's end and its way to the ledger, if that comes soon. */
static void kill_before_filing(struct players *players, struct fleet_node *node) {
    node->missed_subject = LEDGER_SUBJECT;
    for (int tick = 0; tick < 500 && node->cluster; tick++) {
        bool is_unfiled = false;
        map_each(&node->cluster->rooms->by_code, note_if_unfiled, &is_unfiled);
        if (is_unfiled)
            break;
        players_tick(players);
    }
    wait_ms(players, 5 * FLEET_TICK_MS);
    node->missed_subject = NULL;
    fleet_kill(node, 0);
}

static void upset(struct players *players) {
    struct fleet *fleet = players->fleet;
    struct fleet_node *node = &fleet->nodes[rng_below(&fleet->rng, FLEET_NODES)];
    int64_t length_ms = rng_below(&fleet->rng, 9000), end_ms = fleet->now_ms + length_ms;
    switch (rng_below(&fleet->rng, 11)) {
    case 0:
    case 1:
        fleet_kill(node, length_ms);
        break;
    case 2:
        fleet_stop(node, length_ms / 4);
        break;
    case 3:
        node->frozen_until_ms = node->cluster ? end_ms : 0;
        break;
    case 4:
        node->cut_off_until_ms = end_ms;
        break;
    case 5:
        for (int i = 0; i < FLEET_NODES; i++)
            fleet->nodes[i].cut_off_until_ms = end_ms + rng_below(&fleet->rng, 2000);
        break;
    case 6:
        fleet->jetstream.refuses_new_streams = !fleet->jetstream.refuses_new_streams;
        fleet_stop(node, 0);
        break;
    case 7:
        node->unheard_until_ms = end_ms + 3000;
        break;
    case 8:
        kill_before_filing(players, node);
        break;
    default:
        players_pause(players, (int)rng_below(&fleet->rng, TABLES), end_ms + 2000);
    }
}

static void pause_all(struct players *players, int64_t duration_ms) {
    for (int table = 0; table < TABLES; table++)
        players_pause(players, table, players->fleet->now_ms + duration_ms);
    wait_ms(players, duration_ms - FLEET_TICK_MS);
}

static void assert_nats_is_tidy(struct fleet *fleet) {
    struct jetstream *jetstream = &fleet->jetstream;
    int logs = 0;
    for (int i = 0; i < JETSTREAM_MAX_STREAMS; i++)
        logs += strncmp(jetstream->streams[i].name, LOG_STREAMS, strlen(LOG_STREAMS)) == 0;
    assert_int_equal(logs, FLEET_NODES);
    assert_int_equal(
        jetstream_count_records(jetstream_find(jetstream, ROOMS_STREAM), FENCE_SUBJECT), 0);
}

/* Returns how many matches ended. */
static int end_evening(struct players *players) {
    struct fleet *fleet = players->fleet;
    fleet->upsets_a_thousand = 0;
    fleet->jetstream.refuses_new_streams = false;
    players->only_look = true;
    wait_ms(players, CALM_MS / 4);
    pause_all(players, CALM_MS);
    assert_nats_is_tidy(fleet);
    wait_ms(players, 4000);
    int ended = players_assert_nothing_lost(players);
    players_close(players);
    fleet_close(fleet);
    return ended;
}

static uint64_t number_from(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void nothing_that_anyone_saw_is_lost(void **state) {
    (void)state;
    uint64_t first = number_from("CLUSTER_SEED", 1), count = number_from("CLUSTER_SEEDS", 6);
    int ended = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        print_message("seed %" PRIu64 "\n", seed);
        struct players players;
        players_open(&players, fleet_open(seed));
        players.fleet->upsets_a_thousand = (uint32_t)(seed % 3) * 4;
        for (int i = 0; i < UPSETS; i++) {
            wait_ms(&players, rng_below(&players.fleet->rng, 7000));
            upset(&players);
        }
        ended += end_evening(&players);
    }
    assert_true(ended >= (int)count);
}

static struct fake_stream *log_of(struct fleet_node *node) {
    char name[SUBJECT_SIZE];
    names_write_log(node->cluster->node, name);
    return jetstream_find(&node->fleet->jetstream, name);
}

static struct fleet_node *busiest_node(struct fleet *fleet) {
    struct fleet_node *busiest = fleet->nodes;
    for (struct fleet_node *node = fleet->nodes; node < fleet->nodes + FLEET_NODES; node++)
        if (log_of(node)->last > log_of(busiest)->last)
            busiest = node;
    return busiest;
}

static void a_log_is_trimmed_and_its_rooms_survive_that(void **state) {
    (void)state;
    struct players players;
    players_open(&players, fleet_open(1));
    wait_ms(&players, 30000);
    struct fleet_node *node = busiest_node(players.fleet);
    assert_true(log_of(node)->trims > 2);
    assert_true((uint64_t)jetstream_count_records(log_of(node), "") < log_of(node)->last / 2);
    fleet_kill(node, 0);
    assert_true(end_evening(&players) > 0);
}

static void an_owner_that_has_not_heard_its_verdict_confirms_nothing_past_the_fence(void **state) {
    (void)state;
    struct players players;
    players_open(&players, fleet_open(6));
    for (int i = 0; i < 2 * FLEET_NODES; i++) {
        wait_ms(&players, 4000);
        players.fleet->nodes[i % FLEET_NODES].unheard_until_ms = players.fleet->now_ms + 7000;
        wait_ms(&players, 7000);
    }
    assert_true(end_evening(&players) > 0);
}

static void an_owner_writes_again_what_jetstream_has_lost(void **state) {
    (void)state;
    struct players players;
    players_open(&players, fleet_open(2));
    wait_ms(&players, 4000);
    struct fleet_node *node = busiest_node(players.fleet);
    node->cluster->least_log_growth = SIZE_MAX / 2;
    jetstream_lose_last(log_of(node), log_of(node)->last / 2);
    int confirmed = players.confirmed;
    wait_ms(&players, 1000);
    assert_true(players.confirmed > confirmed);
    players.only_look = true;
    fleet_kill(node, 0);
    end_evening(&players);
}

static void an_owner_makes_its_log_again_if_that_is_deleted(void **state) {
    (void)state;
    struct players players;
    players_open(&players, fleet_open(2));
    wait_ms(&players, 4000);
    struct fleet_node *node = busiest_node(players.fleet);
    jetstream_delete(log_of(node));
    wait_ms(&players, 6000);
    assert_non_null(log_of(node));
    assert_false(node->cluster->failing);
    fleet_kill(node, 0);
    end_evening(&players);
}

static void a_node_that_is_away_until_its_verdict_expires_begins_afresh(void **state) {
    (void)state;
    struct players players;
    players_open(&players, fleet_open(4));
    wait_ms(&players, 4000);
    struct fleet *fleet = players.fleet;
    struct fleet_node *node = busiest_node(fleet);
    char verdict[SUBJECT_SIZE];
    snprintf(verdict, sizeof verdict, DIRECTORY_SUBJECTS "gone.%s", node->cluster->node);
    node->cut_off_until_ms = fleet->now_ms + DIRECTORY_TTL_MS / 2 + 2000;
    pause_all(&players, DIRECTORY_TTL_MS / 2);
    jetstream_expire(jetstream_find(&fleet->jetstream, DIRECTORY_STREAM), verdict);
    wait_ms(&players, 8000);
    assert_null(strstr(verdict, node->cluster->node));
    assert_false(node->cluster->failing);
    end_evening(&players);
}

static void find_unanswered_deed(void *value, void *found) {
    const struct owned_room *room = value;
    const struct link_call *call = &room->append.publish;
    if (room->place == AWAITING_DEED && room->is_sending && !*(struct parcel_of_nats **)found)
        *(struct parcel_of_nats **)found =
            parcel_copy(&(struct nats_message){.subject = call->subject,
                                               .reply = "nobody",
                                               .data = call->data.data,
                                               .length = call->data.length,
                                               .header = call->header,
                                               .header_value = call->header_value});
}

static void a_deed_that_lands_after_its_nodes_death_finds_its_log(void **state) {
    (void)state;
    struct players players;
    players_open(&players, fleet_open(5));
    wait_ms(&players, 4000);
    struct fleet *fleet = players.fleet;
    struct fleet_node *nodes = fleet->nodes, *heir = NULL;
    players.only_look = true;
    for (int i = 0; i < FLEET_NODES; i++) {
        nodes[i].missed_subject = ROOM_SUBJECTS;
        snprintf(nodes[i].missed_text, SUBJECT_SIZE, "%s\",\"log\":\"%s", nodes[i].cluster->node,
                 nodes[i].cluster->node);
    }
    fleet_kill(busiest_node(fleet), 45000);
    struct parcel_of_nats *deed = NULL;
    for (int tick = 0; !deed; tick++) {
        assert_true(tick < 1000);
        players_tick(&players);
        heir = &nodes[tick % FLEET_NODES];
        if (heir->cluster)
            map_each(&heir->cluster->rooms->by_code, find_unanswered_deed, (void *)&deed);
    }
    fleet_kill(heir, 45000);
    for (int i = 0; i < FLEET_NODES; i++)
        nodes[i].missed_text[0] = '\0';
    wait_ms(&players, 35000);
    jetstream_take(&fleet->jetstream, deed);
    jetstream_apply(&fleet->jetstream);
    for (int i = 0; i < FLEET_NODES; i++)
        nodes[i].missed_subject = NULL;
    end_evening(&players);
}

static void note_answer(void *answers, uint64_t id, const json_t *answer) {
    (void)id;
    buffer_printf(answers, "[%s]", json_text_at(json_object_get(answer, "error"), "code"));
}

static void a_write_too_large_for_nats_is_refused_alone(void **state) {
    (void)state;
    struct fleet *fleet = fleet_open(3);
    fleet_tick(fleet);
    struct store_port store = cluster_store_port(fleet->nodes[0].cluster);
    struct buffer answers = {0};
    char *text = memset(alloc_zeroed(NATS_PAYLOAD_BYTES, 1), 'x', NATS_PAYLOAD_BYTES);
    const size_t sizes[] = {PAYLOAD_BYTES - 1000, NATS_PAYLOAD_BYTES - 2000, NATS_PAYLOAD_BYTES, 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        store.write(store.self, "barrier", json_pack("{ss%}", "padding", text, sizes[i]),
                    (struct store_reply){note_answer, &answers, 0});
    while (fleet->now_ms < 3000)
        fleet_tick(fleet);
    assert_int_equal(answers.length, strlen("[][][internal][]"));
    assert_non_null(strstr(buffer_text(&answers), "[internal]"));
    free(text);
    buffer_free(&answers);
    fleet_close(fleet);
}

int main(void) {
    log_silence_this_thread(!getenv("CLUSTER_SEED"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_that_anyone_saw_is_lost),
        cmocka_unit_test(a_log_is_trimmed_and_its_rooms_survive_that),
        cmocka_unit_test(an_owner_that_has_not_heard_its_verdict_confirms_nothing_past_the_fence),
        cmocka_unit_test(an_owner_writes_again_what_jetstream_has_lost),
        cmocka_unit_test(an_owner_makes_its_log_again_if_that_is_deleted),
        cmocka_unit_test(a_node_that_is_away_until_its_verdict_expires_begins_afresh),
        cmocka_unit_test(a_deed_that_lands_after_its_nodes_death_finds_its_log),
        cmocka_unit_test(a_write_too_large_for_nats_is_refused_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
