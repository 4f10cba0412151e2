/* Posts the feed's news, at least once and in order. The store says whose turn it is and when
 * (store/news_queue.c); each attempt runs on a thread of its own, since it may hang.
 */
#ifndef WEBHOOK_WEBHOOK_H
#define WEBHOOK_WEBHOOK_H

#include "base/ports.h"
#include "webhook/receiver.h"

struct webhook_ports {
    struct store_port store;
    struct clock_port clock;
    bool in_cluster;
    void (*wake)(void *context); /* Called from any thread when webhook_turn has work. */
    void *wake_context;
};

struct webhook_stats {
    uint64_t delivered, failed; /* This server's attempts. */
};

struct webhook;

struct webhook *webhook_create(const struct receiver *receiver, const struct webhook_ports *ports);
/* Call before the store is flushed. Returns the steady time at which it is due again. */
int64_t webhook_turn(struct webhook *webhook);
/* Breaks off the attempt under way, and begins no other. A later turn stores how it ended. */
void webhook_stop(struct webhook *webhook);
/* Whether webhook_destroy would have to wait, as for a name to be looked up. */
bool webhook_is_sending(const struct webhook *webhook);
/* After webhook_stop, and after the store has stopped. */
void webhook_destroy(struct webhook *webhook);
struct webhook_stats webhook_stats(const struct webhook *webhook);

#endif
