#include "cluster/directory.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "cluster/channels.h"
#include "cluster/follower.h"
#include "cluster/gateway.h"
#include "cluster/ledger.h"
#include "cluster/owned_keys.h"
#include "cluster/remote_clients.h"
#include "cluster/takeover.h"

#include <sodium.h>
#include <stdlib.h>

/* After an outage of NATS the nodes come back one by one, some seconds apart. */
enum { OUTAGE_MS = 4 * HEARTBEAT_MS, GRACE_AFTER_OUTAGE_HEARTBEATS = 20 };

struct peer {
    char node[ID_SIZE];
    uint64_t heard_at_beat, position;
    bool heard, dead, mourned;
    int64_t died_ms;
};

struct listed_room {
    struct directory *directory;
    /* {"room", "node"}, with "game", "created_at", "card" and "preview" once it was shown. */
    json_t *value;
    struct timer expiry;
};

struct directory {
    struct cluster *cluster;
    struct follower follower;
    struct owned_keys keys;
    struct map peers, listings;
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
        directory->own_beat_ms = directory->cluster->now_ms;
        if (directory->own_beats >= directory->verdicts_from_beat)
            map_each(&directory->peers, judge_peer, directory);
        return;
    }
    struct peer *peer = find_peer(directory, node);
    peer->heard = true;
    peer->heard_at_beat = directory->own_beats;
    peer->position = (uint64_t)json_int_at(value, "position");
}

static void show(struct directory *directory, const json_t *value, bool listed) {
    const char *card = json_text_at(value, "card");
    hub_show_room(directory->cluster->hub,
                  &(struct room_card){.code = json_text_at(value, "room"),
                                      .game = json_text_at(value, "game"),
                                      .created_at = json_int_at(value, "created_at"),
                                      .text = listed && *card ? card : NULL});
}

static void free_listing(void *value) {
    struct listed_room *listing = value;
    timers_cancel(&listing->directory->cluster->timers, &listing->expiry);
    json_decref(listing->value);
    free(listing);
}

/* The bucket tells nobody when a key expires. */
static void remove_listing(struct timer *timer) {
    struct listed_room *listing = CONTAINER_OF(timer, struct listed_room, expiry);
    show(listing->directory, listing->value, false);
    free_listing(
        map_remove_text(&listing->directory->listings, json_text_at(listing->value, "room")));
}

static void take_listing(struct directory *directory, const char *code, json_t *value) {
    struct listed_room *listing = map_get_text(&directory->listings, code);
    const char *node = json_text_at(value, "node");
    bool ended = json_bool_at(value, "ended");
    if (listing && (!ended || strcmp(json_text_at(listing->value, "node"), node) == 0))
        remove_listing(&listing->expiry);
    if (ended || node_is(directory->cluster, node))
        return;
    listing = alloc_zeroed(1, sizeof *listing);
    *listing = (struct listed_room){.directory = directory, .value = json_incref(value)};
    map_add_text(&directory->listings, code, listing);
    node_set_timer(directory->cluster, &listing->expiry, DIRECTORY_TTL_MS, remove_listing);
    show(directory, value, true);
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
        take_listing(directory, code, value);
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
                   json_pack("{ss sI}", "node", cluster->node, "position",
                             (json_int_t)ledger_position(cluster->ledger)),
                   OWNED_KEY_ONCE);
}

struct directory *directory_create(struct cluster *cluster) {
    struct directory *directory = alloc_zeroed(1, sizeof *directory);
    directory->cluster = cluster;
    directory->own_beat_ms = cluster->now_ms;
    directory->follower =
        (struct follower){.link = cluster->link, .stream = DIRECTORY_STREAM, .take = take_value};
    follower_check(&directory->follower);
    beat(&directory->heartbeat);
    return directory;
}

void directory_destroy(struct directory *directory) {
    follower_stop(&directory->follower);
    owned_keys_clear(&directory->keys);
    timers_cancel(&directory->cluster->timers, &directory->heartbeat);
    map_free(&directory->peers, free);
    map_free(&directory->listings, free_listing);
    free(directory);
}

void directory_see(struct directory *directory, uint64_t sequence, const char *data,
                   size_t length) {
    follower_see(&directory->follower, sequence, data, length);
}

static void mourn(void *value, void *context) {
    struct peer *peer = value;
    struct cluster *cluster = context;
    if (!peer->dead || peer->mourned)
        return;
    peer->mourned = true;
    channels_drop(cluster->channels, peer->node);
    remote_clients_drop_node(cluster->remote_clients, peer->node);
    gateway_reroute(cluster->gateway, peer->node);
    takeover_sweep_soon(cluster->rooms);
}

void directory_mourn(struct directory *directory) {
    if (directory->has_deaths)
        map_each(&directory->peers, mourn, directory->cluster);
    directory->has_deaths = false;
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

const char *directory_find_owner(struct directory *directory, const char *code) {
    const struct listed_room *listing = map_get_text(&directory->listings, code);
    const char *node = listing ? json_text_at(listing->value, "node") : NULL;
    return node && directory_is_alive(directory, node) ? node : NULL;
}

bool cluster_preview_room(struct cluster *cluster, const char *code, struct buffer *out) {
    if (hub_preview_room(cluster->hub, code, out))
        return true;
    const struct listed_room *listing = map_get_text(&cluster->directory->listings, code);
    if (listing)
        buffer_append_text(out, json_text_at(listing->value, "preview"));
    return listing != NULL;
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

void directory_put_room(struct directory *directory, const char *code,
                        const struct room_card *card) {
    json_t *value = json_pack("{ss ss}", "room", code, "node", directory->cluster->node);
    if (card)
        json_object_update_new(value, json_pack("{ss sI ss* ss*}", "game", card->game, "created_at",
                                                (json_int_t)card->created_at, "card", card->text,
                                                "preview", card->preview));
    struct listed_room *former = map_get_text(&directory->listings, code);
    if (former)
        remove_listing(&former->expiry);
    owned_keys_put(&directory->keys, directory->cluster, "room", code, value,
                   card ? OWNED_KEY_AWAITED : OWNED_KEY_LASTING);
}

void directory_drop_room(struct directory *directory, const char *code) {
    owned_keys_put(
        &directory->keys, directory->cluster, "room", code,
        json_pack("{ss ss sb}", "room", code, "node", directory->cluster->node, "ended", true),
        OWNED_KEY_ONCE);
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
