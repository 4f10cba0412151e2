/* The servers in tests/bench/peers. They have no accounts or lobby: the URL names room and seat. */
#include "bench/load/load.h"

#include <stdio.h>

static void connect_at(struct client *client, const char *start) {
    char path[256];
    snprintf(path, sizeof path, "%sroom=%d&seat=%d", start,
             client->room ? client->room->number : -1, client->seat);
    wire_connect(&client->wire, &client->load->target, path);
}

static void await_server(struct client *client) {
    (void)client;
}

/* Bare: the public protocol's flag and diff. */

static void bare_connect(struct client *client) {
    connect_at(client, "/ws?");
}

static void bare_receive(struct client *client, struct bytes message) {
    struct diff diff = scan_diff(message);
    crowd_on_diff(client, &diff);
}

static void bare_send_flag(struct client *client, int x, int y) {
    dialect_nolpan.send_flag(client, x, y);
}

const struct dialect dialect_bare = {"bare",       bare_connect,   crowd_on_seated,
                                     bare_receive, bare_send_flag, NULL};

/* socket.io: 0 opens, 2 and 3 are ping and pong, 40 joins the namespace, 42 is an event. */

static void socket_io_connect(struct client *client) {
    connect_at(client, "/socket.io/?EIO=4&transport=websocket&");
}

static void socket_io_receive(struct client *client, struct bytes message) {
    if (message.length > 2 && memcmp(message.data, "42", 2) == 0)
        bare_receive(client, message);
    else if (message.length > 2 && memcmp(message.data, "40", 2) == 0)
        crowd_on_seated(client);
    else if (message.length)
        wire_send_text(&client->wire, message.data[0] == '0' ? "40" : "3");
}

static void socket_io_send_flag(struct client *client, int x, int y) {
    char flag[64];
    snprintf(flag, sizeof flag, "42[\"flag\",{\"x\":%d,\"y\":%d}]", x, y);
    wire_send_text(&client->wire, flag);
}

const struct dialect dialect_socket_io = {"socket.io",       socket_io_connect,   await_server,
                                          socket_io_receive, socket_io_send_flag, NULL};

/* Colyseus: a seat is reserved over HTTP, and a message is a code and then MessagePack. */

enum { JOIN_ROOM = 10, ROOM_DATA = 13 };
enum { PACK_MAP = 0x80, PACK_TEXT = 0xA0, PACK_UINT8 = 0xCC, PACK_UINT32 = 0xCE };

static void colyseus_connect(struct client *client) {
    struct room *room = client->room;
    if (!room)
        fail("colyseus has no connections outside a room");
    char path[192], body[32], process[32] = "", session[32] = "";
    snprintf(path, sizeof path, "/matchmake/%s/%s", room->code[0] ? "joinById" : "create",
             room->code[0] ? room->code : "coop");
    snprintf(body, sizeof body, "{\"seat\":%d}", client->seat);
    struct buffer answer = {0};
    target_post(&client->load->target, path, body, &answer);
    struct bytes reservation = {answer.data, answer.length};
    scan_text(reservation, "\"roomId\":\"", room->code, sizeof room->code);
    scan_text(reservation, "\"processId\":\"", process, sizeof process);
    scan_text(reservation, "\"sessionId\":\"", session, sizeof session);
    if (!session[0])
        fail("no seat was reserved: %s", buffer_text(&answer));
    buffer_free(&answer);
    snprintf(path, sizeof path, "/%s/%s?sessionId=%s&", process, room->code, session);
    connect_at(client, path);
}

/* The unsigned number `skip` bytes after `key`, or -1. */
static int64_t unpack_int(struct bytes message, const char *key, size_t skip) {
    const uint8_t *at = memmem(message.data, message.length, key, strlen(key));
    const uint8_t *end = (const uint8_t *)message.data + message.length;
    if (!at || (size_t)(end - at) <= strlen(key) + skip)
        return -1;
    at += strlen(key) + skip;
    if (*at < PACK_UINT8 || *at > PACK_UINT32)
        return *at < PACK_MAP ? *at : -1;
    int64_t number = 0;
    for (int i = 1; i <= 1 << (*at - PACK_UINT8) && at + i < end; i++)
        number = number << 8 | at[i];
    return number;
}

static void colyseus_receive(struct client *client, struct bytes message) {
    if (message.length && message.data[0] == JOIN_ROOM) {
        wire_send_binary(&client->wire, message.data, 1);
        crowd_on_seated(client);
        return;
    }
    /* After "cells" come the heads of two arrays, and then x and y of one byte each. */
    crowd_on_diff(client, &(struct diff){.seq = unpack_int(message, "seq", 0),
                                         .by = unpack_int(message, "by", 0),
                                         .x = unpack_int(message, "cells", 2),
                                         .y = unpack_int(message, "cells", 3)});
}

static void colyseus_send_flag(struct client *client, int x, int y) {
    const uint8_t flag[] = {ROOM_DATA,     PACK_TEXT | 4, 'f',           'l', 'a',
                            'g',           PACK_MAP | 2,  PACK_TEXT | 1, 'x', (uint8_t)x,
                            PACK_TEXT | 1, 'y',           (uint8_t)y};
    wire_send_binary(&client->wire, flag, sizeof flag);
}

const struct dialect dialect_colyseus = {"colyseus",       colyseus_connect,   await_server,
                                         colyseus_receive, colyseus_send_flag, NULL};
