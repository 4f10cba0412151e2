#include "rooms/common/channel.h"

#include "base/json_write.h"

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
    channel_owe_snapshot(channel, listener);
}

void channel_remove(struct channel *channel, const struct listener *listener) {
    struct listener **link = &channel->listeners;
    while (*link != listener)
        link = &(*link)->next;
    *link = listener->next;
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

void channel_send(const struct channel *channel, audience to) {
    struct outbox *outbox = &channel->hub->outbox;
    outbox_end(outbox);
    FOR_EACH_LISTENER(listener, channel)
        if (listener->hears & to)
            outbox_to(outbox, listener->socket);
}
