/* The ports that the hub and the API are given in a cluster. */
#include "cluster/directory/directory.h"
#include "cluster/directory/listings.h"
#include "cluster/ledger/ledger.h"
#include "cluster/relay/gateway.h"
#include "cluster/relay/remote_clients.h"
#include "cluster/rooms/room_store.h"
#include "cluster/rooms/takeover.h"

static struct owned_rooms *rooms_of(void *self) {
    return ((struct cluster *)self)->rooms;
}

static void append(void *self, const char *match_id, const char *rows, size_t length) {
    room_store_append(rooms_of(self), match_id, rows, length);
}

static void write_operation(void *self, const char *operation, json_t *arguments,
                            struct store_reply reply) {
    ledger_write(((struct cluster *)self)->ledger, operation, arguments, reply, NULL);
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

static void await_last_write(void *self) {
    ledger_await_last_write(((struct cluster *)self)->ledger);
}

struct store_port cluster_store_port(struct cluster *cluster) {
    return (struct store_port){cluster, append,    write_operation, query,
                               written, committed, failing,         await_last_write};
}

static void close_socket(void *self, socket_id socket, enum close_code code, const char *reason) {
    struct cluster *cluster = self;
    if (socket & REMOTE_SOCKET)
        remote_clients_close(cluster->remote_clients, socket, code, reason);
    else
        gateway_close(cluster->gateway, socket, code, reason);
}

static bool is_behind(void *self, socket_id socket) {
    const struct socket_port *sockets = &((struct cluster *)self)->ports.sockets;
    return !(socket & REMOTE_SOCKET) && sockets->is_behind &&
           sockets->is_behind(sockets->self, socket);
}

struct socket_port cluster_socket_port(struct cluster *cluster) {
    return (struct socket_port){.self = cluster, .close = close_socket, .is_behind = is_behind};
}

static void send_message(void *self, socket_id socket, const struct hub_message *message) {
    struct cluster *cluster = self;
    if (socket & REMOTE_SOCKET)
        remote_clients_send(cluster->remote_clients, socket, message);
    else
        gateway_send(cluster->gateway, socket, message);
}

static void send_report(void *self, socket_id socket, const struct client_report *report) {
    struct cluster *cluster = self;
    if (socket & REMOTE_SOCKET)
        remote_clients_report(cluster->remote_clients, socket, report);
    else
        gateway_report(cluster->gateway, socket, report);
}

static void send_wrong_code(struct cluster *cluster, const char *node, void *address) {
    channels_send(cluster->channels, node,
                  (struct frame){.kind = FRAME_WRONG_CODE, .leg = *(uint64_t *)address});
}

static void share_wrong_code(void *self, uint64_t address) {
    directory_each_peer(((struct cluster *)self)->directory, send_wrong_code, &address);
}

/* Takes `answer`. */
static void give_answer(const struct seeker *seeker, json_t *answer) {
    seeker->reply.call(seeker->reply.owner, seeker->reply.id, answer);
    json_decref(answer);
}

static json_t *refusal_of(const char *code, const char *message) {
    return json_pack("{s{ss ss}}", "error", "code", code, "message", message);
}

static void answer_claim(struct cluster *cluster, const struct seeker *seeker) {
    give_answer(seeker, node_is(cluster, seeker->node)
                            ? json_object()
                            : refusal_of("code_taken", "another room has that code"));
}

static void answer_load(struct cluster *cluster, const struct seeker *seeker) {
    json_t *answer = node_is(cluster, seeker->node)
                         ? json_object()
                         : refusal_of("no_such_room", "no room has that code");
    json_object_update_new(answer,
                           json_pack("{ss ss}", "code", seeker->code, "node", seeker->node));
    give_answer(seeker, answer);
}

static void claim_room(void *self, const char *code, struct store_reply reply) {
    struct seeker seeker = {.tell = answer_claim, .reply = reply};
    text_copy(seeker.code, sizeof seeker.code, code);
    takeover_claim(rooms_of(self), seeker);
}

static void load_room(void *self, const char *code, struct payer payer, struct store_reply reply) {
    struct seeker seeker = {.tell = answer_load, .reply = reply};
    text_copy(seeker.code, sizeof seeker.code, code);
    takeover_seek(rooms_of(self), seeker, payer);
}

static void save_room(void *self, const struct saved_room *room) {
    room_store_save(rooms_of(self), room);
}

static void finish_match(void *self, const json_t *result) {
    room_store_finish_match(rooms_of(self), result);
}

static void delete_room(void *self, const char *code) {
    room_store_delete(rooms_of(self), code);
}

static void note_kept_room(void *self, const char *code) {
    room_store_renew_spare(rooms_of(self), code);
}

const struct cluster_port *cluster_hub_port(struct cluster *cluster) {
    cluster->hub_port = (struct cluster_port){.self = cluster,
                                              .send = send_message,
                                              .report = send_report,
                                              .share_wrong_code = share_wrong_code,
                                              .claim_room = claim_room,
                                              .load_room = load_room,
                                              .save_room = save_room,
                                              .finish_match = finish_match,
                                              .delete_room = delete_room,
                                              .note_kept_room = note_kept_room};
    return &cluster->hub_port;
}

static void show_room(void *self, const struct room_card *card) {
    struct cluster *cluster = self;
    const char *owner = cluster->rooms ? takeover_known_owner(cluster->rooms, card->code) : NULL;
    if (owner && node_is(cluster, owner))
        listings_put_room(cluster->listings, card->code, card);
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

bool cluster_preview_room(struct cluster *cluster, const char *code, struct buffer *out) {
    return hub_preview_room(cluster->hub, code, out) ||
           listings_preview(cluster->listings, code, out);
}
