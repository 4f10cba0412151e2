/* boardgame.io's own client, over socket.io: 0 opens, 2 and 3 are ping and pong, 40 joins the
 * game's namespace, and 42 is an event. A `sync` that names a new match makes it, which spares the
 * server its lobby's requests and credentials. */
#include "bench/load/load.h"

#include <inttypes.h>
#include <stdio.h>

static void connect_client(struct client *client) {
    wire_connect(&client->wire, &client->load->target, "/socket.io/?EIO=4&transport=websocket");
}

static void await_server(struct client *client) {
    (void)client;
}

static void enter_next_match(struct client *client) {
    char sync[96];
    snprintf(sync, sizeof sync, "42/omok,[\"sync\",\"%d-%d\",\"%d\",null,2]", client->room->number,
             ++client->matches, client->seat);
    client->seq = 0;
    wire_send_text(&client->wire, sync);
}

static void on_update(struct client *client, struct bytes message) {
    crowd_on_diff(client,
                  &(struct diff){.seq = scan_int(message, "\"_stateID\":"), .text = message});
    if (scan_has(message, "\"gameover\":"))
        enter_next_match(client);
}

static bool starts_with(struct bytes message, const char *text) {
    return message.length >= strlen(text) && memcmp(message.data, text, strlen(text)) == 0;
}

static void receive(struct client *client, struct bytes message) {
    if (starts_with(message, "42/omok,[\"update\""))
        on_update(client, message);
    else if (starts_with(message, "42/omok,[\"sync\""))
        crowd_on_seated(client);
    else if (starts_with(message, "40/omok"))
        enter_next_match(client);
    else if (starts_with(message, "0"))
        wire_send_text(&client->wire, "40/omok,");
    else if (starts_with(message, "2"))
        wire_send_text(&client->wire, "3");
}

static void send_stone(struct client *client, struct point point) {
    char update[160];
    snprintf(update, sizeof update,
             "42/omok,[\"update\",{\"type\":\"MAKE_MOVE\",\"payload\":{\"type\":\"place\","
             "\"args\":[%d,%d],\"playerID\":\"%d\"}},%" PRId64 ",\"%d-%d\",\"%d\"]",
             point.x, point.y, client->seat, client->seq, client->room->number, client->matches,
             client->seat);
    wire_send_text(&client->wire, update);
}

const struct dialect dialect_boardgame = {.name = "boardgame.io",
                                          .connect = connect_client,
                                          .opened = await_server,
                                          .received = receive,
                                          .send_stone = send_stone};
