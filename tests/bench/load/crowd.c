/* The clients: getting them seated, and seated again after a restart. */
#include "base/alloc.h"
#include "bench/load/load.h"

#include <inttypes.h>
#include <time.h>

enum { ARRIVING_AT_ONCE = 128, FIRST_SOURCE = 0x7F010001 /* 127.1.0.1 */ };

int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NS_A_SECOND + now.tv_nsec;
}

void crowd_create(struct load *load) {
    const struct options *options = &load->options;
    load->room_size = options->players + options->spectators;
    load->client_count = options->rooms * load->room_size + options->idle;
    load->rooms = alloc_zeroed((size_t)options->rooms, sizeof *load->rooms);
    load->clients = alloc_zeroed((size_t)load->client_count, sizeof *load->clients);
    for (int i = 0; i < load->client_count; i++)
        load->clients[i].load = load;
    for (int number = 0; number < options->rooms; number++) {
        struct room *room = &load->rooms[number];
        room->number = number;
        room->clients = &load->clients[number * load->room_size];
        for (int seat = 0; seat < load->room_size; seat++) {
            room->clients[seat].room = room;
            room->clients[seat].seat = seat;
            if (options->like_pages)
                room->clients[seat].wire.source = FIRST_SOURCE + (uint32_t)number;
        }
    }
}

/* After a restart they all come at once, and those who are turned away try again. */
static void stampede(struct load *load) {
    for (int i = 0; i < load->client_count; i++)
        if (load->clients[i].wire.state == WIRE_CLOSED)
            load->dialect->connect(&load->clients[i]);
}

void crowd_admit(struct load *load) {
    if (load->dropped_ns)
        stampede(load);
    while (load->connected < load->client_count &&
           load->connected - load->seated < ARRIVING_AT_ONCE + load->room_size)
        load->dialect->connect(&load->clients[load->connected++]);
}

static bool is_full(const struct load *load, const struct room *room) {
    for (int seat = load->room_size - 1; seat >= 0; seat--)
        if (!room->clients[seat].seated)
            return false;
    return true;
}

void crowd_on_seated(struct client *client) {
    struct load *load = client->load;
    load->seated += !client->seated;
    client->seated = true;
    client->diffs = 0;
    if (client->room && is_full(load, client->room))
        load->game->begin(load, client->room);
}

void crowd_on_unseated(struct client *client) {
    client->load->seated -= client->seated;
    client->seated = false;
}

void crowd_on_played(struct load *load, struct room *room) {
    load->rooms_played += !room->played;
    room->played = true;
}

void crowd_on_diff(struct client *client, const struct diff *diff) {
    if (!client->room)
        fail("a diff reached a client that is in no room");
    if (diff->seq <= client->seq) /* The game notices one that is missing. */
        fail("room %d, seat %d: diff %" PRId64 " came after %" PRId64, client->room->number,
             client->seat, diff->seq, client->seq);
    client->seq = diff->seq;
    client->load->game->on_diff(client, diff);
}

static struct client *client_of(struct wire *wire) {
    return CONTAINER_OF(wire, struct client, wire);
}

static void on_opened(struct wire *wire) {
    client_of(wire)->load->dialect->opened(client_of(wire));
}

static void on_received(struct wire *wire, struct bytes message) {
    client_of(wire)->load->dialect->received(client_of(wire), message);
}

static void on_closed(struct wire *wire, const char *cause) {
    struct client *client = client_of(wire);
    struct load *load = client->load;
    if (!load->options.rejoin || !load->playing)
        fail("no connection to %s: %s", load->target.authority, cause);
    if (!load->dropped_ns)
        load->dropped_ns = now_ns();
    crowd_on_unseated(client);
    if (client->room) {
        load->rooms_played -= client->room->played;
        client->room->played = false;
    }
}

void crowd_on_ready(struct client *client) {
    static const struct wire_events events = {on_opened, on_received, on_closed};
    wire_on_ready(&client->wire, &client->load->target, &events);
}
