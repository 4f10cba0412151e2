#include "cluster/guests.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <stdlib.h>

struct leg_key {
    char node[ID_SIZE - 1];
    uint64_t leg;
};

struct guest {
    struct leg_key key;
    char node[ID_SIZE];
    socket_id socket;
    struct client *client;
    bool closed;
};

struct guests {
    struct cluster *cluster;
    struct map by_leg, by_socket;
};

struct guests *guests_create(struct cluster *cluster) {
    struct guests *guests = alloc_zeroed(1, sizeof *guests);
    guests->cluster = cluster;
    return guests;
}

static void remove_guest(struct guests *guests, struct guest *guest) {
    map_remove(&guests->by_leg, &guest->key, sizeof guest->key);
    map_remove(&guests->by_socket, &guest->socket, sizeof guest->socket);
    hub_disconnect(guest->client);
    free(guest);
}

struct eviction {
    struct guests *guests;
    const char *node; /* NULL for all. */
};

static void evict(void *value, void *context) {
    struct guest *guest = value;
    const struct eviction *eviction = context;
    if (!eviction->node || strcmp(guest->node, eviction->node) == 0)
        remove_guest(eviction->guests, guest);
}

void guests_drop_node(struct guests *guests, const char *node) {
    map_each(&guests->by_socket, evict, &(struct eviction){guests, node});
}

void guests_destroy(struct guests *guests) {
    guests_drop_node(guests, NULL);
    map_free(&guests->by_leg, NULL);
    map_free(&guests->by_socket, NULL);
    free(guests);
}

static void admit(struct guests *guests, const char *node, struct leg_key key,
                  const struct frame *frame) {
    struct cluster *cluster = guests->cluster;
    json_t *report = json_loadb(frame->data, frame->length, 0, NULL);
    struct guest *guest = alloc_zeroed(1, sizeof *guest);
    guest->key = key;
    guest->socket = GUEST_SOCKET | ++cluster->last_serial;
    text_copy(guest->node, sizeof guest->node, node);
    guest->client =
        hub_connect_as(cluster->hub, guest->socket, json_text_at(report, "address"), report);
    map_add(&guests->by_leg, &guest->key, sizeof guest->key, guest);
    map_add(&guests->by_socket, &guest->socket, sizeof guest->socket, guest);
    json_decref(report);
}

void guests_take(struct guests *guests, const char *node, const struct frame *frame) {
    /* A stopped hub drops messages, so a report would vouch for what was never answered. */
    if (guests->cluster->leaving)
        return;
    struct leg_key key = {.leg = frame->leg};
    memcpy(key.node, node, sizeof key.node);
    struct guest *guest = map_get(&guests->by_leg, &key, sizeof key);
    if (frame->kind == FRAME_CLOSE_ROOM && frame->length == ROOM_CODE_SIZE &&
        frame->data[ROOM_CODE_SIZE - 1] == '\0')
        hub_close_room(guests->cluster->hub, frame->data);
    else if (frame->kind == FRAME_OPEN && !guest)
        admit(guests, node, key, frame);
    else if (frame->kind == FRAME_MESSAGE && guest && !guest->closed)
        hub_receive(guest->client, frame->data, frame->length);
    else if (frame->kind == FRAME_ASK_REPORT && guest)
        hub_ask_report(guest->client);
    else if (frame->kind == FRAME_HANG_UP && guest)
        remove_guest(guests, guest);
}

void guests_forward(struct guests *guests, socket_id socket, struct frame frame) {
    static const char overflow[] = "1008 the relay cannot keep up";
    struct channels *channels = guests->cluster->channels;
    struct guest *guest = map_get(&guests->by_socket, &socket, sizeof socket);
    if (!guest || guest->closed)
        return;
    frame.leg = guest->key.leg;
    bool fits = channels_send(channels, guest->node, frame);
    if (!fits)
        channels_send(channels, guest->node,
                      (struct frame){FRAME_CLOSE, frame.leg, overflow, strlen(overflow)});
    guest->closed = !fits || frame.kind == FRAME_CLOSE;
}
