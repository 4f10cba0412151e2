/* The ports that the hub and the API are given in a cluster. */
#include "base/json_read.h"
#include "cluster/directory.h"
#include "cluster/gateway.h"
#include "cluster/ledger.h"
#include "cluster/remote_clients.h"
#include "cluster/takeover.h"

static void append(void *self, const char *match_id, const char *rows, size_t length) {
    owned_rooms_append(((struct cluster *)self)->rooms, match_id, rows, length);
}

/* False for an operation that is not a live room's. */
static bool write_to_room(struct owned_rooms *rooms, const char *operation, const json_t *arguments,
                          struct store_reply reply) {
    const char *code = json_text_at(arguments, "code");
    if (strcmp(operation, "save_room") == 0)
        owned_rooms_save(rooms, arguments);
    else if (strcmp(operation, "finish_match") == 0)
        owned_rooms_finish_match(rooms, arguments);
    else if (strcmp(operation, "delete_room") == 0)
        owned_rooms_delete(rooms, arguments);
    else if (strcmp(operation, "claim_room") == 0)
        takeover_claim(rooms, code, reply);
    else if (strcmp(operation, "load_room") == 0)
        takeover_seek(rooms, code, payer_read(arguments), reply);
    else
        return false;
    return true;
}

/* Players' messages wait for these. The callers of other writes wait for the reply, if they care.
 */
static bool holds_messages(const char *operation) {
    return strcmp(operation, "describe_kept_room") == 0 ||
           strcmp(operation, "visit_kept_room") == 0 ||
           strcmp(operation, "bar_from_kept_room") == 0 ||
           strcmp(operation, "close_kept_room") == 0 || strcmp(operation, "add_to_feed") == 0 ||
           strcmp(operation, "keep_edition") == 0;
}

static void write_operation(void *self, const char *operation, json_t *arguments,
                            struct store_reply reply) {
    struct cluster *cluster = self;
    if (write_to_room(cluster->rooms, operation, arguments, reply)) {
        json_decref(arguments);
        return;
    }
    if (strcmp(operation, "describe_kept_room") == 0)
        owned_rooms_renew_spare(cluster->rooms, json_text_at(arguments, "code"));
    ledger_write(cluster->ledger, operation, arguments, reply,
                 holds_messages(operation)
                     ? pending_writes_add(&cluster->pending_writes, cluster->now_ms)
                     : NULL);
}

static bool query(void *self, const char *operation, json_t *arguments, struct store_reply reply) {
    return ledger_query(((struct cluster *)self)->ledger, operation, arguments, reply, false);
}

static uint64_t written(void *self) {
    return ((struct cluster *)self)->pending_writes.written;
}

static uint64_t committed(void *self) {
    return pending_writes_committed(&((struct cluster *)self)->pending_writes);
}

static bool failing(void *self) {
    return ((struct cluster *)self)->failing;
}

struct store_port cluster_store_port(struct cluster *cluster) {
    return (struct store_port){cluster, append,    write_operation, query,
                               written, committed, failing};
}

static void deliver(struct cluster *cluster, socket_id socket, struct frame frame) {
    if (socket & REMOTE_SOCKET)
        remote_clients_forward(cluster->remote_clients, socket, frame);
    else
        gateway_take_local(cluster->gateway, socket, &frame);
}

static void send_message(void *self, socket_id socket, const char *message, size_t length) {
    deliver(self, socket, (struct frame){FRAME_SEND, 0, message, length});
}

static void send_report(void *self, socket_id socket, const char *report, size_t length) {
    deliver(self, socket, (struct frame){FRAME_REPORT, 0, report, length});
}

static void close_socket(void *self, socket_id socket, enum close_code code, const char *reason) {
    struct buffer text = {0};
    buffer_printf(&text, "%d %s", code, reason);
    deliver(self, socket, (struct frame){FRAME_CLOSE, 0, text.data, text.length});
    buffer_free(&text);
}

static bool is_behind(void *self, socket_id socket) {
    const struct socket_port *sockets = &((struct cluster *)self)->ports.sockets;
    return !(socket & REMOTE_SOCKET) && sockets->is_behind(sockets->self, socket);
}

struct socket_port cluster_socket_port(struct cluster *cluster) {
    return (struct socket_port){cluster, send_message, close_socket, send_report, is_behind};
}

static void show_room(void *self, const struct room_card *card) {
    struct cluster *cluster = self;
    const char *owner = cluster->rooms ? takeover_known_owner(cluster->rooms, card->code) : NULL;
    if (owner && node_is(cluster, owner))
        directory_put_room(cluster->directory, card->code, card);
}

struct lobby_port cluster_lobby_port(struct cluster *cluster) {
    return (struct lobby_port){cluster, show_room};
}

struct socket_handlers cluster_socket_handlers(struct cluster *cluster) {
    return gateway_handlers(cluster->gateway);
}

bool cluster_close_room(struct cluster *cluster, const char *typed_code) {
    char code[ROOM_CODE_SIZE];
    const char *owner =
        hub_parse_code(typed_code, code) ? takeover_known_owner(cluster->rooms, code) : NULL;
    if (!owner || node_is(cluster, owner))
        return hub_close_room(cluster->hub, typed_code);
    channels_send(cluster->channels, owner, (struct frame){FRAME_CLOSE_ROOM, 0, code, sizeof code});
    return true;
}
