#include "base/rate.h"

#include "base/alloc.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { SET_COUNT = 2048, SET_SIZE = 4 };

struct keyed_bucket {
    uint64_t key_hash;
    struct rate_bucket bucket;
};

struct rate_table {
    uint8_t secret[crypto_shorthash_KEYBYTES];
    struct keyed_bucket sets[SET_COUNT][SET_SIZE];
};

static int64_t full_after_taking(const struct rate_bucket *bucket, struct rate_rule rule, int cost,
                                 int64_t now_ms) {
    int64_t from = bucket->full_at_ms > now_ms ? bucket->full_at_ms : now_ms;
    return from + (int64_t)cost * rule.interval_ms;
}

int64_t rate_wait_ms(const struct rate_bucket *bucket, struct rate_rule rule, int cost,
                     int64_t now_ms) {
    int64_t wait = full_after_taking(bucket, rule, cost, now_ms) - now_ms -
                   (int64_t)rule.burst * rule.interval_ms;
    return wait > 0 ? wait : 0;
}

void rate_charge(struct rate_bucket *bucket, struct rate_rule rule, int cost, int64_t now_ms) {
    bucket->full_at_ms = full_after_taking(bucket, rule, cost, now_ms);
}

void rate_refund(struct rate_bucket *bucket, struct rate_rule rule) {
    bucket->full_at_ms -= rule.interval_ms;
}

bool rate_take(struct rate_bucket *bucket, struct rate_rule rule, int cost, int64_t now_ms) {
    if (rate_wait_ms(bucket, rule, cost, now_ms) > 0)
        return false;
    rate_charge(bucket, rule, cost, now_ms);
    return true;
}

struct rate_table *rate_table_create(void) {
    struct rate_table *table = alloc_zeroed(1, sizeof *table);
    randombytes_buf(table->secret, sizeof table->secret);
    return table;
}

void rate_table_destroy(struct rate_table *table) {
    free(table);
}

static struct rate_bucket *find_bucket(struct rate_table *table, const void *key, size_t length) {
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, key, length, table->secret);
    struct keyed_bucket *set = table->sets[hash % SET_COUNT];
    struct keyed_bucket *fullest = set;
    for (int i = 0; i < SET_SIZE; i++) {
        if (set[i].key_hash == hash)
            return &set[i].bucket;
        if (set[i].bucket.full_at_ms < fullest->bucket.full_at_ms)
            fullest = &set[i];
    }
    *fullest = (struct keyed_bucket){.key_hash = hash};
    return &fullest->bucket;
}

struct rate_bucket *rate_table_bucket(struct rate_table *table, const char *key) {
    return find_bucket(table, key, strlen(key));
}

struct rate_bucket *rate_table_numbered(struct rate_table *table, uint64_t kind, uint64_t number) {
    return find_bucket(table, (uint64_t[]){kind, number}, 2 * sizeof number);
}
