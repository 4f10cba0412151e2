/* Where the net, or a cluster's relay, hands its sockets to the hub. */
#include "base/alloc.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/flush.h"

struct client *hub_connect(struct hub *hub, socket_id socket, const char *address,
                           const char *cookie_token) {
    hub_read_clock(hub);
    return connections_create(hub, socket, address, cookie_token);
}

struct client *hub_connect_with(struct hub *hub, socket_id socket, const char *address,
                                struct socket_credentials credentials) {
    bool signs_on = credentials.proxy_user[0];
    struct client *client =
        hub_connect(hub, socket, address, signs_on ? NULL : credentials.cookie_token);
    client->proxy_user = signs_on ? alloc_text(credentials.proxy_user) : NULL;
    /* Alone, a server gains nothing by it, and its codes keep all their chance. */
    client->near = hub->ports.cluster ? credentials.near : '\0';
    return client;
}

void hub_disconnect(struct client *client) {
    struct hub *hub = client->hub;
    hub_read_clock(hub);
    connections_disconnect(client);
    flush(hub);
}

static void *connect_socket(void *hub, socket_id socket, const char *address,
                            struct socket_credentials credentials) {
    return hub_connect_with(hub, socket, address, credentials);
}

static void receive_message(void *client, const char *message, size_t length) {
    hub_receive(client, message, length);
}

static void disconnect_socket(void *client) {
    hub_disconnect(client);
}

struct socket_handlers hub_socket_handlers(struct hub *hub) {
    return (struct socket_handlers){hub, connect_socket, receive_message, disconnect_socket};
}

static void follow_report(struct client *client, const struct client_report *report) {
    client->listener.looks_ahead = client->hub->settings.look_ahead && report->looks_ahead;
    allowances_owe_at_least(client->hub, client->payer, RATE_WRONG_CODES, report->wrong_codes_ms);
}

struct client *hub_connect_as(struct hub *hub, socket_id socket, const char *address,
                              const struct client_report *report) {
    struct client *client = hub_connect(hub, socket, address, NULL);
    memcpy(client->token_hash, report->token_hash, sizeof client->token_hash);
    connections_identify(client, identity_create(&report->player));
    follow_report(client, report);
    return client;
}

void hub_merge_report(struct client *client, struct client_report *report) {
    hub_read_clock(client->hub);
    follow_report(client, report);
    report->wrong_codes_ms = allowances_owed_ms(client->hub, client->payer, RATE_WRONG_CODES);
}

void hub_count_wrong_code(struct hub *hub, uint64_t address) {
    hub_read_clock(hub);
    allowances_charge_address(hub, (struct payer){.address = address}, RATE_WRONG_CODES);
}
