/* The public protocol. A room's clients join one after another, so each knows its seat. */
#include "bench/load/load.h"

#include <stdio.h>

static void connect_client(struct client *client) {
    const struct load *load = client->load;
    bool is_founder = client->room && client->seat == 0 && !client->room->code[0];
    bool is_on_first = load->options.rejoin ? !load->dropped_ns : is_founder;
    wire_connect(&client->wire, is_on_first ? &load->target : &load->second_target,
                 load->options.path);
}

static void say_hello(struct client *client) {
    char hello[128];
    if (client->token[0])
        snprintf(hello, sizeof hello, "{\"type\":\"hello\",\"token\":\"%s\"}", client->token);
    else
        snprintf(hello, sizeof hello, "{\"type\":\"hello\",\"name\":\"Load %d\"}", client->seat);
    wire_send_text(&client->wire, hello);
}

static void enter(struct client *client) {
    const struct load *load = client->load;
    char join[128];
    snprintf(join, sizeof join, "{\"type\":\"join\",\"room\":\"%s\",\"spectate\":%s}",
             client->room->code, client->seat < load->options.players ? "false" : "true");
    wire_send_text(&client->wire, client->room->code[0] ? join : load->game->create);
}

static void on_welcome(struct client *client, struct bytes message) {
    scan_text(message, "\"token\":\"", client->token, sizeof client->token);
    if (client->load->options.like_pages)
        wire_send_text(&client->wire, "{\"type\":\"look_ahead\"}");
    if (!client->room)
        crowd_on_seated(client);
    else if (client->load->dropped_ns || client->seat == client->room->seated)
        enter(client);
}

static void on_room(struct client *client, struct bytes message) {
    struct room *room = client->room;
    if (scan_has(message, "\"phase\":\"playing\"")) {
        room->first_seat = scan_int(message, "\"to_move\":") == 1;
        crowd_on_seated(client);
        return;
    }
    if (client->load->dropped_ns)
        fail("room %s came back without its match", room->code);
    const struct options *options = &client->load->options;
    bool is_new = !room->code[0];
    scan_text(message, "\"code\":\"", room->code, sizeof room->code);
    if (is_new && options->second_port && !options->rejoin) {
        wire_close(&client->wire);
        connect_client(client);
    } else if (++room->seated == client->load->room_size)
        wire_send_text(&room->clients[0].wire, "{\"type\":\"start\"}");
    else if (room->clients[room->seated].token[0])
        enter(&room->clients[room->seated]);
}

static void receive(struct client *client, struct bytes message) {
    if (scan_has(message, "\"type\":\"diff\"")) {
        struct diff diff = scan_diff(message);
        crowd_on_diff(client, &diff);
        return;
    }
    int64_t seq = scan_int(message, "\"seq\":");
    if (seq >= 0)
        client->seq = seq;
    if (scan_has(message, "\"type\":\"welcome\""))
        on_welcome(client, message);
    else if (scan_has(message, "\"type\":\"room\""))
        on_room(client, message);
    else if (scan_has(message, "\"type\":\"over\""))
        wire_send_text(&client->wire, "{\"type\":\"rematch\"}");
    else if (scan_has(message, "\"type\":\"error\"") && !scan_has(message, "\"not_playing\""))
        fail("refused; has the server --rate-limits off? %.*s", (int)message.length, message.data);
}

static void send_flag(struct client *client, int x, int y) {
    char flag[64];
    snprintf(flag, sizeof flag, "{%s\"type\":\"flag\",\"x\":%d,\"y\":%d}",
             client->load->options.spaced ? " " : "", x, y);
    wire_send_text(&client->wire, flag);
}

static void send_stone(struct client *client, struct point point) {
    char place[64];
    snprintf(place, sizeof place, "{\"type\":\"place\",\"x\":%d,\"y\":%d}", point.x, point.y);
    wire_send_text(&client->wire, place);
}

const struct dialect dialect_nolpan = {"nolpan", connect_client, say_hello,
                                       receive,  send_flag,      send_stone};
