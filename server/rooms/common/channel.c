#include "rooms/common/channel.h"

#include "base/json_write.h"

/* Past this many listeners, the writes to a room's spectators are most of its cost. */
enum { CROWD_LISTENERS = 128 };

void channel_mark(struct channel *channel, unsigned changes) {
    channel->changes |= changes;
    if (channel->queued)
        return;
    channel->queued = true;
    channel->next_changed = channel->hub->changed;
    channel->hub->changed = channel;
}

void channel_unqueue(struct channel *channel) {
    if (!channel->queued)
        return;
    struct channel **link = &channel->hub->changed;
    while (*link != channel)
        link = &(*link)->next_changed;
    *link = channel->next_changed;
    channel->queued = false;
    channel->changes = 0;
}

void channel_add(struct channel *channel, struct listener *listener) {
    listener->next = channel->listeners;
    channel->listeners = listener;
    channel->listener_count++;
    channel_owe_snapshot(channel, listener);
}

void channel_remove(struct channel *channel, const struct listener *listener) {
    struct listener **link = &channel->listeners;
    while (*link != listener)
        link = &(*link)->next;
    *link = listener->next;
    channel->listener_count--;
}

void channel_owe_snapshot(struct channel *channel, struct listener *listener) {
    listener->hears = 0;
    channel_mark(channel, CHANGE_SNAPSHOT);
}

struct buffer *channel_begin(const struct channel *channel, const char *type) {
    struct buffer *out = outbox_begin(&channel->hub->outbox, type);
    json_write_int(out, "seq", channel->seq);
    return out;
}

static void address(const struct channel *channel, audience to) {
    FOR_EACH_LISTENER(listener, channel)
        if (listener->hears & to)
            outbox_to(&channel->hub->outbox, listener->socket);
}

void channel_send(const struct channel *channel, audience to) {
    audience crowd =
        channel->listener_count > CROWD_LISTENERS ? to & AUDIENCE_OF(VIEWER_SPECTATOR) : 0;
    outbox_end(&channel->hub->outbox);
    address(channel, to & ~crowd);
    if (crowd) {
        outbox_let_rest_wait(&channel->hub->outbox);
        address(channel, crowd);
    }
}
