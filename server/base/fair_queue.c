/* Start-time fair queueing on two levels. A flow that has emptied stays in its parent's heap until
 * the others have caught up with it, which is how its cost is remembered.
 */
#include "base/fair_queue.h"

#include "base/alloc.h"

#include <stdlib.h>

struct flow_key {
    struct payer payer;
    uint64_t scope;
};

/* An address's or a player's. */
struct child_flow {
    struct fair_flow flow;
    struct timer place;
    struct fair_flow *parent;
    struct flow_key key;
    struct fair_entry *oldest, *newest; /* A player's. */
};

struct fair_entry {
    struct fair_entry *older, *newer;
    struct child_flow *player;
    void *item;
};

static struct flow_key key_of(struct payer payer, enum fair_scope scope) {
    return (struct flow_key){{payer.address, scope == FAIR_PLAYER ? payer.player : 0}, scope};
}

static struct child_flow *find_flow(const struct fair_queue *queue, struct payer payer,
                                    enum fair_scope scope) {
    struct flow_key key = key_of(payer, scope);
    return map_get(&queue->flows, &key, sizeof key);
}

static struct child_flow *open_child(struct fair_queue *queue, struct fair_flow *parent,
                                     struct payer payer, enum fair_scope scope) {
    struct child_flow *child = find_flow(queue, payer, scope);
    if (child)
        return child;
    child = alloc_zeroed(1, sizeof *child);
    child->parent = parent;
    child->key = key_of(payer, scope);
    map_add(&queue->flows, &child->key, sizeof child->key, child);
    timers_set(&parent->children, &child->place, parent->reached, NULL);
    return child;
}

static struct child_flow *open_player(struct fair_queue *queue, struct payer payer) {
    struct child_flow *address = open_child(queue, &queue->all, payer, FAIR_ADDRESS);
    return open_child(queue, &address->flow, payer, FAIR_PLAYER);
}

static struct child_flow *address_of(const struct child_flow *player) {
    return CONTAINER_OF(player->parent, struct child_flow, flow);
}

static struct child_flow *child_at(const struct fair_flow *flow, size_t index) {
    return CONTAINER_OF(timers_at(&flow->children, index), struct child_flow, place);
}

static void free_flow(void *value) {
    struct child_flow *child = value;
    for (struct fair_entry *entry = child->oldest, *newer; entry; entry = newer) {
        newer = entry->newer;
        free(entry);
    }
    timers_free(&child->flow.children);
    free(child);
}

static void close_child(struct fair_queue *queue, struct child_flow *child) {
    for (size_t i = 0; i < child->flow.children.count; i++) {
        const struct flow_key *key = &child_at(&child->flow, i)->key;
        free_flow(map_remove(&queue->flows, key, sizeof *key));
    }
    timers_cancel(&child->parent->children, &child->place);
    free_flow(map_remove(&queue->flows, &child->key, sizeof child->key));
}

struct fair_entry *fair_queue_add(struct fair_queue *queue, struct payer payer, void *item) {
    struct child_flow *player = open_player(queue, payer);
    struct fair_entry *entry = alloc_zeroed(1, sizeof *entry);
    *entry = (struct fair_entry){.older = player->newest, .player = player, .item = item};
    *(player->newest ? &player->newest->newer : &player->oldest) = entry;
    player->newest = entry;
    player->flow.count++;
    player->parent->count++;
    queue->all.count++;
    return entry;
}

static void *unlink_entry(struct fair_queue *queue, struct fair_entry *entry) {
    struct child_flow *player = entry->player;
    void *item = entry->item;
    *(entry->older ? &entry->older->newer : &player->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &player->newest) = entry->older;
    player->flow.count--;
    player->parent->count--;
    queue->all.count--;
    free(entry);
    return item;
}

static bool is_settled(const struct child_flow *child) {
    return child->flow.count == 0 && child->place.due_ms <= child->parent->reached;
}

void fair_queue_remove(struct fair_queue *queue, struct fair_entry *entry) {
    struct child_flow *player = entry->player, *address = address_of(player);
    unlink_entry(queue, entry);
    if (is_settled(address))
        close_child(queue, address);
    else if (is_settled(player))
        close_child(queue, player);
}

/* The child with items that has cost the least, or NULL. */
static struct child_flow *next_child(struct fair_queue *queue, struct fair_flow *flow) {
    while (flow->children.count > 0) {
        struct child_flow *child = child_at(flow, 0);
        if (child->place.due_ms > flow->reached)
            flow->reached = child->place.due_ms;
        if (child->flow.count > 0)
            return child;
        close_child(queue, child);
    }
    return NULL;
}

/* The start moves on too, or a stream of newcomers would keep everyone else waiting for ever. */
static void charge_child(struct child_flow *child, int64_t cost_ns) {
    struct fair_flow *parent = child->parent;
    timers_set(&parent->children, &child->place, child->place.due_ms + cost_ns, NULL);
    parent->reached += cost_ns / (int64_t)(parent->children.count + 1);
}

static void charge_player(struct child_flow *player, int64_t cost_ns) {
    charge_child(player, cost_ns);
    charge_child(address_of(player), cost_ns);
}

void *fair_queue_take(struct fair_queue *queue) {
    /* Something at once, so that threads who take together take from different payers. */
    enum { DEPOSIT_NS = 1000 };
    struct child_flow *address = next_child(queue, &queue->all);
    struct child_flow *player = address ? next_child(queue, &address->flow) : NULL;
    if (!player)
        return NULL;
    charge_player(player, DEPOSIT_NS);
    return unlink_entry(queue, player->oldest);
}

void fair_queue_charge(struct fair_queue *queue, struct payer payer, int64_t cost_ns) {
    if (queue->all.count > 0)
        charge_player(open_player(queue, payer), cost_ns);
}

static const struct fair_flow *flow_in(const struct fair_queue *queue, struct payer payer,
                                       enum fair_scope scope) {
    if (scope == FAIR_EVERYONE)
        return &queue->all;
    const struct child_flow *child = find_flow(queue, payer, scope);
    return child ? &child->flow : NULL;
}

size_t fair_queue_count(const struct fair_queue *queue, struct payer payer, enum fair_scope scope) {
    const struct fair_flow *flow = flow_in(queue, payer, scope);
    return flow ? flow->count : 0;
}

static struct child_flow *heaviest_child(const struct fair_flow *flow) {
    struct child_flow *heaviest = child_at(flow, 0);
    for (size_t i = 1; i < flow->children.count; i++)
        if (child_at(flow, i)->flow.count > heaviest->flow.count)
            heaviest = child_at(flow, i);
    return heaviest;
}

static struct child_flow *heaviest_player(const struct fair_queue *queue, struct payer payer,
                                          enum fair_scope scope) {
    const struct fair_flow *flow = flow_in(queue, payer, scope);
    if (!flow || flow->count == 0)
        return NULL;
    for (; scope < FAIR_PLAYER; scope++)
        flow = &heaviest_child(flow)->flow;
    return CONTAINER_OF(flow, struct child_flow, flow);
}

void *fair_queue_heaviest(const struct fair_queue *queue, struct payer payer,
                          enum fair_scope scope) {
    const struct child_flow *player = heaviest_player(queue, payer, scope);
    return player ? player->oldest->item : NULL;
}

void *fair_queue_displace(struct fair_queue *queue, struct payer payer) {
    struct child_flow *player = heaviest_player(queue, payer, FAIR_EVERYONE);
    if (player && player->parent->count <= fair_queue_count(queue, payer, FAIR_ADDRESS) + 1) {
        player = heaviest_player(queue, payer, FAIR_ADDRESS);
        if (player && player->flow.count <= fair_queue_count(queue, payer, FAIR_PLAYER) + 1)
            return NULL;
    }
    return player ? unlink_entry(queue, player->newest) : NULL;
}

void fair_queue_free(struct fair_queue *queue) {
    map_free(&queue->flows, free_flow);
    timers_free(&queue->all.children);
    queue->all = (struct fair_flow){0};
}
