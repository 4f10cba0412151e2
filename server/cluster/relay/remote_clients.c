#include "cluster/relay/remote_clients.h"

#include "base/alloc.h"

#include <stdlib.h>

struct leg_key {
    char node[ID_SIZE - 1];
    uint64_t leg;
};

struct remote_client {
    struct leg_key key;
    char node[ID_SIZE];
    socket_id socket;
    struct client *client;
    bool closed, is_of_old_node;
};

struct remote_clients {
    struct cluster *cluster;
    struct map by_leg, by_socket;
    struct buffer data; /* Of the frame that is being made. */
};

struct remote_clients *remote_clients_create(struct cluster *cluster) {
    struct remote_clients *remotes = alloc_zeroed(1, sizeof *remotes);
    remotes->cluster = cluster;
    return remotes;
}

static void remove_client(struct remote_clients *remotes, struct remote_client *remote) {
    map_remove(&remotes->by_leg, &remote->key, sizeof remote->key);
    map_remove(&remotes->by_socket, &remote->socket, sizeof remote->socket);
    hub_disconnect(remote->client);
    free(remote);
}

struct eviction {
    struct remote_clients *remotes;
    const char *node; /* NULL for all. */
};

static void evict(void *value, void *context) {
    struct remote_client *remote = value;
    const struct eviction *eviction = context;
    if (!eviction->node || strcmp(remote->node, eviction->node) == 0)
        remove_client(eviction->remotes, remote);
}

void remote_clients_drop_node(struct remote_clients *remotes, const char *node) {
    map_each(&remotes->by_socket, evict, &(struct eviction){remotes, node});
}

void remote_clients_destroy(struct remote_clients *remotes) {
    remote_clients_drop_node(remotes, NULL);
    map_free(&remotes->by_leg, NULL);
    map_free(&remotes->by_socket, NULL);
    buffer_free(&remotes->data);
    free(remotes);
}

static void admit(struct remote_clients *remotes, const char *node, struct leg_key key,
                  const struct frame *frame) {
    struct cluster *cluster = remotes->cluster;
    struct leg_report report = frame_read_report(frame);
    struct remote_client *remote = alloc_zeroed(1, sizeof *remote);
    remote->key = key;
    remote->is_of_old_node = report.is_of_old_node;
    remote->socket = REMOTE_SOCKET | ++cluster->last_serial;
    text_copy(remote->node, sizeof remote->node, node);
    remote->client = hub_connect_as(cluster->hub, remote->socket, report.address, &report.client);
    map_add(&remotes->by_leg, &remote->key, sizeof remote->key, remote);
    map_add(&remotes->by_socket, &remote->socket, sizeof remote->socket, remote);
}

void remote_clients_take(struct remote_clients *remotes, const char *node,
                         const struct frame *frame) {
    /* A stopped hub drops messages, and a report would tell the sender that they had been
     * handled. */
    if (remotes->cluster->leaving)
        return;
    struct leg_key key = {.leg = frame->leg};
    memcpy(key.node, node, sizeof key.node);
    struct remote_client *remote = map_get(&remotes->by_leg, &key, sizeof key);
    if (frame->kind == FRAME_CLOSE_ROOM && frame->length == ROOM_CODE_SIZE &&
        frame->data[ROOM_CODE_SIZE - 1] == '\0')
        hub_close_room(remotes->cluster->hub, frame->data);
    else if (frame->kind == FRAME_OPEN && !remote)
        admit(remotes, node, key, frame);
    else if (frame->kind == FRAME_MESSAGE && remote && !remote->closed)
        hub_receive(remote->client, frame->data, frame->length);
    else if (frame->kind == FRAME_ASK_REPORT && remote)
        hub_ask_report(remote->client);
    else if (frame->kind == FRAME_HANG_UP && remote)
        remove_client(remotes, remote);
}

/* NULL if nothing more is to be sent to it. Empties `data`. */
static struct remote_client *find_open(struct remote_clients *remotes, socket_id socket) {
    struct remote_client *remote = map_get(&remotes->by_socket, &socket, sizeof socket);
    remotes->data.length = 0;
    return remote && !remote->closed ? remote : NULL;
}

static bool send_data(struct remote_clients *remotes, const struct remote_client *remote,
                      enum frame_kind kind) {
    return channels_send(
        remotes->cluster->channels, remote->node,
        (struct frame){kind, remote->key.leg, remotes->data.data, remotes->data.length});
}

void remote_clients_close(struct remote_clients *remotes, socket_id socket, enum close_code code,
                          const char *reason) {
    struct remote_client *remote = find_open(remotes, socket);
    if (!remote)
        return;
    frame_write_close(&remotes->data, code, reason);
    send_data(remotes, remote, FRAME_CLOSE);
    remote->closed = true;
}

void remote_clients_send(struct remote_clients *remotes, socket_id socket,
                         const struct hub_message *message) {
    const struct remote_client *remote = find_open(remotes, socket);
    if (!remote)
        return;
    if (remote->is_of_old_node)
        buffer_append(&remotes->data, message->text, message->length);
    else
        frame_write_message(&remotes->data, message);
    if (!send_data(remotes, remote, remote->is_of_old_node ? FRAME_BARE_TEXT : FRAME_HUB_MESSAGE))
        remote_clients_close(remotes, socket, CLOSE_POLICY, "the relay cannot keep up");
}

void remote_clients_report(struct remote_clients *remotes, socket_id socket,
                           const struct client_report *report) {
    const struct remote_client *remote = find_open(remotes, socket);
    if (!remote)
        return;
    frame_write_report(&remotes->data, report, NULL);
    send_data(remotes, remote, FRAME_REPORT);
}
