#include "cluster/channels.h"

#include "base/alloc.h"
#include "cluster/directory.h"
#include "cluster/gateway.h"
#include "cluster/remote_clients.h"

#include <stdlib.h>

enum { RESEND_MS = 400, ACKNOWLEDGE_MS = 50, MAX_WAITING_BYTES = 64 << 20, RESEND_BATCHES = 256 };

/* A batch is: from, to, its number (0 for none), the last number received; and then frames, each a
 * kind, a leg and a length before its data. Numbers are little-endian. */
enum {
    NODE_BYTES = ID_SIZE - 1,
    NUMBER_AT = 2 * NODE_BYTES,
    RECEIVED_AT = NUMBER_AT + 8,
    BATCH_HEAD_BYTES = RECEIVED_AT + 8,
    FRAME_HEAD_BYTES = 1 + 8 + 4
};

struct batch {
    struct batch *next;
    uint64_t number;
    struct buffer bytes;
};

struct node_channel {
    struct channels *channels;
    char node[ID_SIZE];
    struct buffer open;
    struct batch *oldest, *newest; /* Not yet acknowledged. */
    uint64_t sent, received;
    size_t waiting_bytes;
    struct timer resend, acknowledge;
};

struct channels {
    struct cluster *cluster;
    struct map by_node;
    size_t unacknowledged;
};

static void put_number(char *at, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        at[i] = (char)(number >> (8 * i));
}

static uint64_t get_number(const char *at, int bytes) {
    uint64_t number = 0;
    for (int i = 0; i < bytes; i++)
        number |= (uint64_t)(uint8_t)at[i] << (8 * i);
    return number;
}

static struct node_channel *find_channel(struct channels *channels, const char *node) {
    struct node_channel *channel = map_get_text(&channels->by_node, node);
    if (!channel) {
        channel = alloc_zeroed(1, sizeof *channel);
        channel->channels = channels;
        text_copy(channel->node, sizeof channel->node, node);
        map_add_text(&channels->by_node, node, channel);
    }
    return channel;
}

static void forget_up_to(struct node_channel *channel, uint64_t number) {
    while (channel->oldest && channel->oldest->number <= number) {
        struct batch *batch = channel->oldest;
        channel->oldest = batch->next;
        channel->waiting_bytes -= batch->bytes.length;
        channel->channels->unacknowledged--;
        buffer_free(&batch->bytes);
        free(batch);
    }
}

static void free_channel(void *value) {
    struct node_channel *channel = value;
    struct timers *timers = &channel->channels->cluster->timers;
    forget_up_to(channel, UINT64_MAX);
    timers_cancel(timers, &channel->resend);
    timers_cancel(timers, &channel->acknowledge);
    buffer_free(&channel->open);
    free(channel);
}

struct channels *channels_create(struct cluster *cluster) {
    struct channels *channels = alloc_zeroed(1, sizeof *channels);
    channels->cluster = cluster;
    return channels;
}

void channels_destroy(struct channels *channels) {
    map_free(&channels->by_node, free_channel);
    free(channels);
}

void channels_drop(struct channels *channels, const char *node) {
    struct node_channel *channel = map_remove_text(&channels->by_node, node);
    if (channel)
        free_channel(channel);
}

bool channels_are_idle(const struct channels *channels) {
    return channels->unacknowledged == 0;
}

static void transmit(struct node_channel *channel, char *bytes, size_t length, uint64_t number) {
    struct cluster *cluster = channel->channels->cluster;
    memcpy(bytes, cluster->node, NODE_BYTES);
    memcpy(bytes + NODE_BYTES, channel->node, NODE_BYTES);
    put_number(bytes + NUMBER_AT, number, 8);
    put_number(bytes + RECEIVED_AT, channel->received, 8);
    timers_cancel(&cluster->timers, &channel->acknowledge);
    link_relay(cluster->link, channel->node, bytes, length);
}

static void acknowledge(struct timer *timer) {
    char head[BATCH_HEAD_BYTES];
    transmit(CONTAINER_OF(timer, struct node_channel, acknowledge), head, sizeof head, 0);
}

static void resend(struct timer *timer) {
    struct node_channel *channel = CONTAINER_OF(timer, struct node_channel, resend);
    int count = 0;
    for (struct batch *batch = channel->oldest; batch && count++ < RESEND_BATCHES;
         batch = batch->next)
        transmit(channel, batch->bytes.data, batch->bytes.length, batch->number);
    if (channel->oldest)
        node_set_timer(channel->channels->cluster, timer, RESEND_MS, resend);
}

static void seal(void *value, void *context) {
    (void)context;
    struct node_channel *channel = value;
    if (channel->open.length == 0)
        return;
    struct batch *batch = alloc_zeroed(1, sizeof *batch);
    *batch = (struct batch){.number = ++channel->sent, .bytes = channel->open};
    channel->open = (struct buffer){0};
    channel->waiting_bytes += batch->bytes.length;
    channel->channels->unacknowledged++;
    if (!channel->oldest)
        node_set_timer(channel->channels->cluster, &channel->resend, RESEND_MS, resend);
    *(channel->oldest ? &channel->newest->next : &channel->oldest) = batch;
    channel->newest = batch;
    transmit(channel, batch->bytes.data, batch->bytes.length, batch->number);
}

void channels_flush(struct channels *channels) {
    map_each(&channels->by_node, seal, NULL);
}

bool channels_send(struct channels *channels, const char *node, struct frame frame) {
    if (!directory_is_alive(channels->cluster->directory, node))
        return true;
    struct node_channel *channel = find_channel(channels, node);
    if (channel->open.length > PAYLOAD_BYTES)
        seal(channel, NULL);
    char head[BATCH_HEAD_BYTES] = {0};
    if (channel->open.length == 0)
        buffer_append(&channel->open, head, BATCH_HEAD_BYTES);
    put_number(head, frame.kind, 1);
    put_number(head + 1, frame.leg, 8);
    put_number(head + 1 + 8, frame.length, 4);
    buffer_append(&channel->open, head, FRAME_HEAD_BYTES);
    buffer_append(&channel->open, frame.data, frame.length);
    return channel->waiting_bytes < MAX_WAITING_BYTES;
}

bool frame_read(const char **data, size_t *length, struct frame *frame) {
    if (*length < FRAME_HEAD_BYTES)
        return false;
    *frame = (struct frame){.kind = (enum frame_kind)get_number(*data, 1),
                            .leg = get_number(*data + 1, 8),
                            .length = get_number(*data + 1 + 8, 4),
                            .data = *data + FRAME_HEAD_BYTES};
    if (frame->length > *length - FRAME_HEAD_BYTES)
        return false;
    *data = frame->data + frame->length;
    *length -= FRAME_HEAD_BYTES + frame->length;
    return true;
}

void channels_receive(struct channels *channels, const char *data, size_t length) {
    struct cluster *cluster = channels->cluster;
    char node[ID_SIZE] = "";
    if (length < BATCH_HEAD_BYTES || memcmp(data + NODE_BYTES, cluster->node, NODE_BYTES) != 0)
        return;
    memcpy(node, data, NODE_BYTES);
    if (!directory_is_alive(cluster->directory, node))
        return;
    struct node_channel *channel = find_channel(channels, node);
    uint64_t number = get_number(data + NUMBER_AT, 8), received = get_number(data + RECEIVED_AT, 8);
    if (channel->oldest && channel->oldest->number <= received) {
        forget_up_to(channel, received);
        node_set_timer(cluster, &channel->resend, RESEND_MS, resend);
    }
    if (number && !timer_is_set(&channel->acknowledge))
        node_set_timer(cluster, &channel->acknowledge, ACKNOWLEDGE_MS, acknowledge);
    if (number != channel->received + 1)
        return;
    channel->received = number;
    data += BATCH_HEAD_BYTES;
    length -= BATCH_HEAD_BYTES;
    for (struct frame frame; frame_read(&data, &length, &frame);) {
        if (frame.kind < FRAME_SEND)
            remote_clients_take(cluster->remote_clients, node, &frame);
        else
            gateway_take_relayed(cluster->gateway, &frame);
    }
}
