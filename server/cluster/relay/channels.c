#include "cluster/relay/channels.h"

#include "base/alloc.h"
#include "base/log.h"
#include "cluster/directory/directory.h"
#include "cluster/shared/little_endian.h"

#include <stdlib.h>

enum { RESEND_MS = 400, ACKNOWLEDGE_MS = 50, MAX_WAITING_BYTES = 64 << 20, RESEND_BATCHES = 256 };

/* A batch is: from, to, its number (0 for none), the last number received; and then frames. */
enum {
    NODE_BYTES = ID_SIZE - 1,
    NUMBER_AT = 2 * NODE_BYTES,
    RECEIVED_AT = NUMBER_AT + 8,
    BATCH_HEAD_BYTES = RECEIVED_AT + 8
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
    size_t message_at, message_length; /* The data of its last frame, if that is a hub's message. */
    struct batch *oldest, *newest;     /* Not yet acknowledged. */
    uint64_t sent, received;
    size_t waiting_bytes;
    struct timer resend, acknowledge;
};

struct channels {
    struct cluster *cluster;
    struct map by_node;
    size_t unacknowledged;
    struct node_channel *last_used; /* A move's frames mostly go the same way. */
};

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
    channel->channels->last_used = NULL;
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
    channel->message_at = 0;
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

static void add_frame(struct node_channel *channel, struct frame frame) {
    struct buffer *open = &channel->open;
    if (open->length + frame.length > PAYLOAD_BYTES)
        seal(channel, NULL);
    if (open->length == 0)
        buffer_append(open, (char[BATCH_HEAD_BYTES]){0}, BATCH_HEAD_BYTES);
    if (frame.kind == FRAME_HUB_MESSAGE && channel->message_at &&
        frame.length == channel->message_length &&
        memcmp(frame.data, open->data + channel->message_at, frame.length) == 0) {
        frame_write(open, (struct frame){.kind = FRAME_SAME_AGAIN, .leg = frame.leg});
        return;
    }
    frame_write(open, frame);
    channel->message_at = frame.kind == FRAME_HUB_MESSAGE ? open->length - frame.length : 0;
    channel->message_length = frame.length;
}

bool channels_send(struct channels *channels, const char *node, struct frame frame) {
    if (frame.length > MESSAGE_LIMIT_BYTES) {
        log_error("a message for a player on another node is larger than a message of NATS");
        return false;
    }
    struct node_channel *channel = channels->last_used;
    if (!channel || strcmp(channel->node, node) != 0) {
        if (!directory_is_alive(channels->cluster->directory, node))
            return true;
        channel = channels->last_used = find_channel(channels, node);
    }
    add_frame(channel, frame);
    return channel->waiting_bytes < MAX_WAITING_BYTES;
}

void channels_receive(struct channels *channels, const char *data, size_t length,
                      frame_taker *take) {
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
    for (struct frame frame, before = {.data = data}; frame_read(&data, &length, &frame);
         before = frame) {
        if (frame.kind == FRAME_SAME_AGAIN)
            frame = (struct frame){before.kind, frame.leg, before.data, before.length};
        take(cluster, node, &frame);
    }
}
