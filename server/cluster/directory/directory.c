#include "cluster/directory/directory.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "cluster/ledger/ledger.h"
#include "cluster/nats/follower.h"

#include <sodium.h>
#include <stdlib.h>

/* After an outage of NATS the nodes come back one by one, some seconds apart. */
enum { OUTAGE_MS = 4 * HEARTBEAT_MS, GRACE_AFTER_OUTAGE_HEARTBEATS = 20 };
/* A node that has resigned still reads the ledger until it exits. */
enum { EXIT_MS = 2000 };

struct peer {
    char node[ID_SIZE];
    uint64_t heard_at_beat, position;
    bool heard, dead, mourned, is_old;
    int64_t died_ms;
};

struct directory {
    struct cluster *cluster;
    struct follower follower;
    struct owned_keys keys;
    struct map peers;
    void (*take_room)(struct cluster *cluster, const json_t *value);
    uint64_t own_beats, verdicts_from_beat;
    int64_t own_beat_ms;
    bool resigned, has_deaths;
    struct timer heartbeat;
};

static struct peer *find_peer(struct directory *directory, const char *node) {
    struct peer *peer = map_get_text(&directory->peers, node);
    if (!peer) {
        peer = alloc_zeroed(1, sizeof *peer);
        text_copy(peer->node, sizeof peer->node, node);
        peer->heard_at_beat = directory->own_beats;
        map_add_text(&directory->peers, node, peer);
    }
    return peer;
}

static void bury(struct directory *directory, struct peer *peer) {
    directory->has_deaths |= !peer->dead;
    peer->dead = true;
    peer->died_ms = directory->cluster->now_ms;
}

static void declare_dead(struct directory *directory, const char *node) {
    bury(directory, find_peer(directory, node));
    owned_keys_put(&directory->keys, directory->cluster, "gone", node,
                   json_pack("{ss}", "gone", node), OWNED_KEY_ONCE);
}

static void judge_peer(void *value, void *context) {
    struct peer *peer = value;
    struct directory *directory = context;
    if (!peer->dead && directory->own_beats - peer->heard_at_beat > LEASE_HEARTBEATS) {
        log_warning("node %s has fallen silent; its rooms will be taken over", peer->node);
        declare_dead(directory, peer->node);
    } else if (peer->mourned && directory->cluster->now_ms - peer->died_ms > 2 * DIRECTORY_TTL_MS) {
        free(map_remove_text(&directory->peers, peer->node));
    }
}

static void take_heartbeat(struct directory *directory, const char *node, const json_t *value) {
    if (node_is(directory->cluster, node)) {
        directory->own_beats++;
        if (directory->own_beats > 1 && directory_silence_ms(directory) > OUTAGE_MS)
            directory->verdicts_from_beat = directory->own_beats + GRACE_AFTER_OUTAGE_HEARTBEATS;
        /* A verdict on this node may have come and expired meanwhile. */
        directory->cluster->fenced |= directory_silence_ms(directory) > DIRECTORY_TTL_MS / 2;
        directory->own_beat_ms = directory->cluster->now_ms;
        if (directory->own_beats >= directory->verdicts_from_beat)
            map_each(&directory->peers, judge_peer, directory);
        return;
    }
    struct peer *peer = find_peer(directory, node);
    peer->heard = true;
    peer->is_old = !json_bool_at(value, "logs");
    peer->heard_at_beat = directory->own_beats;
    peer->position = (uint64_t)json_int_at(value, "position");
}

static void take_value(struct follower *follower, uint64_t sequence, json_t *value) {
    (void)sequence;
    struct directory *directory = CONTAINER_OF(follower, struct directory, follower);
    const char *gone = json_text_at(value, "gone"), *code = json_text_at(value, "room");
    if (node_is(directory->cluster, gone))
        directory->cluster->fenced |= !directory->resigned;
    else if (*gone)
        bury(directory, find_peer(directory, gone));
    else if (*code)
        directory->take_room(directory->cluster, value);
    else if (json_text_at(value, "node")[0])
        take_heartbeat(directory, json_text_at(value, "node"), value);
}

static void beat(struct timer *timer) {
    struct directory *directory = CONTAINER_OF(timer, struct directory, heartbeat);
    struct cluster *cluster = directory->cluster;
    node_set_timer(cluster, timer, HEARTBEAT_MS, beat);
    if (directory->resigned)
        return;
    owned_keys_put(&directory->keys, cluster, "node", cluster->node,
                   json_pack("{ss sb sI}", "node", cluster->node, "logs", true, "position",
                             (json_int_t)ledger_position(cluster->ledger)),
                   OWNED_KEY_ONCE);
}

struct directory *directory_create(struct cluster *cluster,
                                   void (*take_room)(struct cluster *cluster,
                                                     const json_t *value)) {
    struct directory *directory = alloc_zeroed(1, sizeof *directory);
    directory->cluster = cluster;
    directory->take_room = take_room;
    directory->own_beat_ms = cluster->now_ms;
    directory->follower = (struct follower){.link = cluster->link,
                                            .stream = DIRECTORY_STREAM,
                                            .take = take_value,
                                            .reads_in_bulk = true};
    follower_check(&directory->follower);
    beat(&directory->heartbeat);
    return directory;
}

void directory_destroy(struct directory *directory) {
    follower_stop(&directory->follower);
    owned_keys_clear(&directory->keys);
    timers_cancel(&directory->cluster->timers, &directory->heartbeat);
    map_free(&directory->peers, free);
    free(directory);
}

void directory_see(struct directory *directory, uint64_t sequence, const char *data,
                   size_t length) {
    follower_see(&directory->follower, sequence, data, length);
}

struct peer_visit {
    struct cluster *cluster;
    node_visitor *visit;
    void *context;
};

static void mourn(void *value, void *context) {
    struct peer *peer = value;
    const struct peer_visit *visit = context;
    if (!peer->dead || peer->mourned)
        return;
    peer->mourned = true;
    visit->visit(visit->cluster, peer->node, visit->context);
}

void directory_mourn(struct directory *directory, node_visitor *visit) {
    if (directory->has_deaths)
        map_each(&directory->peers, mourn, &(struct peer_visit){directory->cluster, visit, NULL});
    directory->has_deaths = false;
}

static void visit_if_current(void *value, void *context) {
    const struct peer *peer = value;
    const struct peer_visit *visit = context;
    if (peer->heard && !peer->dead && !peer->is_old)
        visit->visit(visit->cluster, peer->node, visit->context);
}

void directory_each_peer(struct directory *directory, node_visitor *visit, void *context) {
    map_each(&directory->peers, visit_if_current,
             &(struct peer_visit){directory->cluster, visit, context});
}

struct search {
    int64_t now_ms;
    bool found;
};

static void note_if_old(void *value, void *context) {
    const struct peer *peer = value;
    struct search *search = context;
    search->found |= peer->is_old && (!peer->dead || search->now_ms - peer->died_ms < EXIT_MS);
}

bool directory_may_have_old_nodes(struct directory *directory) {
    struct search search = {directory->cluster->now_ms, !directory_has_checked(directory, 1)};
    map_each(&directory->peers, note_if_old, &search);
    return search.found;
}

void directory_end_turn(struct directory *directory) {
    owned_keys_flush(&directory->keys);
    follower_flush(&directory->follower);
}

bool directory_is_alive(struct directory *directory, const char *node) {
    return node_is(directory->cluster, node) || !find_peer(directory, node)->dead;
}

struct choice {
    const char *key, *node;
    uint8_t score[crypto_generichash_BYTES_MIN];
    uint64_t least_position;
};

/* Rendezvous hashing: when a node goes, only its own keys move. */
static void consider(struct choice *choice, const char *node) {
    uint8_t score[sizeof choice->score];
    crypto_generichash(score, sizeof score, (const uint8_t *)choice->key, strlen(choice->key),
                       (const uint8_t *)node, ID_SIZE - 1);
    if (memcmp(score, choice->score, sizeof score) >= 0) {
        memcpy(choice->score, score, sizeof score);
        choice->node = node;
    }
}

static void consider_peer(void *value, void *context) {
    const struct peer *peer = value;
    struct choice *choice = context;
    if (!peer->heard || peer->dead)
        return;
    consider(choice, peer->node);
    if (peer->position < choice->least_position)
        choice->least_position = peer->position;
}

static struct choice survey(struct directory *directory, const char *key) {
    struct choice choice = {.key = key,
                            .least_position = ledger_position(directory->cluster->ledger)};
    consider(&choice, directory->cluster->node);
    map_each(&directory->peers, consider_peer, &choice);
    return choice;
}

const char *directory_choose(struct directory *directory, const char *key) {
    return survey(directory, key).node;
}

uint64_t directory_least_position(struct directory *directory) {
    return survey(directory, "").least_position;
}

int64_t directory_silence_ms(const struct directory *directory) {
    return directory->cluster->now_ms - directory->own_beat_ms;
}

uint64_t directory_check(struct directory *directory) {
    return follower_check(&directory->follower);
}

bool directory_has_checked(const struct directory *directory, uint64_t check) {
    return directory->follower.checks_passed >= check;
}

void directory_put_room(struct directory *directory, const char *code, json_t *value,
                        enum owned_key_kind kind) {
    owned_keys_put(&directory->keys, directory->cluster, "room", code, value, kind);
}

void directory_resign(struct directory *directory) {
    if (directory->resigned)
        return;
    directory->resigned = true;
    owned_keys_clear(&directory->keys);
    declare_dead(directory, directory->cluster->node);
}

void directory_enlist(struct directory *directory) {
    directory->resigned = false;
    beat(&directory->heartbeat);
}

bool directory_is_stored(const struct directory *directory) {
    return directory->keys.unstored == 0;
}
