/* Arenas in which every snake circles. Clocks are not shared with the server, so a tick's lateness
 * is measured against the most punctual tick of its match. */
#include "bench/load/load.h"

#include <inttypes.h>
#include <stdio.h>

enum { TICKS_A_SIDE = 5 };

static void settle_lateness(struct load *load, struct room *room) {
    const int64_t *offsets_ns = (const int64_t *)room->tick_offsets_ns.data;
    for (size_t i = 0; i < room->tick_offsets_ns.length / sizeof *offsets_ns; i++) {
        int64_t late_ns = offsets_ns[i] - room->tick_zero_ns;
        buffer_append(&load->delays_ns, &late_ns, sizeof late_ns);
    }
    room->tick_offsets_ns.length = 0;
}

static void begin(struct load *load, struct room *room) {
    if (room->played && room->clients[0].diffs)
        return;
    settle_lateness(load, room);
    room->tick_zero_ns = INT64_MAX;
}

static void steer(struct client *client, int64_t tick) {
    static const char *const clockwise[] = {"right", "down", "left", "up"};
    int turn = (int)(tick / TICKS_A_SIDE) + (client->seat % 2 ? 2 : 0); /* Odd seats start down. */
    char message[64];
    snprintf(message, sizeof message, "{\"type\":\"steer\",\"dir\":\"%s\"}", clockwise[turn % 4]);
    wire_send_text(&client->wire, message);
}

static void on_diff(struct client *client, const struct diff *diff) {
    struct load *load = client->load;
    struct room *room = client->room;
    if (diff->tick < 0)
        return;
    if (diff->tick != ++client->diffs)
        fail("room %d, seat %d: tick %" PRId64 " came in place of %" PRId64, room->number,
             client->seat, diff->tick, client->diffs);
    int64_t offset_ns = now_ns() - diff->tick * SNAKE_TICK_MS * NS_A_MS;
    if (offset_ns < room->tick_zero_ns)
        room->tick_zero_ns = offset_ns;
    crowd_on_played(load, room);
    if (load->measuring) {
        load->moves += client->seat == 0;
        buffer_append(&room->tick_offsets_ns, &offset_ns, sizeof offset_ns);
    }
    if (client->seat < load->options.players &&
        diff->tick % TICKS_A_SIDE == (room->number + client->seat) % TICKS_A_SIDE)
        steer(client, diff->tick);
}

static void end(struct load *load) {
    for (int number = 0; number < load->options.rooms; number++)
        settle_lateness(load, &load->rooms[number]);
}

const struct load_game game_snake = {
    .name = "snake",
    .create = "{\"type\":\"create\",\"game\":\"snake\",\"private\":true,"
              "\"options\":{\"width\":100,\"height\":100,\"tick_ms\":100}}",
    .moves = "ticks",
    .delay = "lateness of a tick",
    .begin = begin,
    .on_diff = on_diff,
    .end = end};
