/* Token buckets: `burst` at once, then one more every `interval_ms`. */
#ifndef BASE_RATE_H
#define BASE_RATE_H

#include <stdbool.h>
#include <stdint.h>

struct rate_rule {
    int burst, interval_ms;
};

/* A zeroed bucket is full. */
struct rate_bucket {
    int64_t full_at_ms;
};

/* How long until `cost` tokens are there; 0 if they are now. */
int64_t rate_wait_ms(const struct rate_bucket *bucket, struct rate_rule rule, int cost,
                     int64_t now_ms);
/* Takes `cost` tokens, or none and is false. */
bool rate_take(struct rate_bucket *bucket, struct rate_rule rule, int cost, int64_t now_ms);

/* Takes `cost` tokens even into debt, for what is known only once it is spent. */
void rate_charge(struct rate_bucket *bucket, struct rate_rule rule, int cost, int64_t now_ms);
/* Gives back a token that was taken. */
void rate_refund(struct rate_bucket *bucket, struct rate_rule rule);

/* Buckets by address or name, in fixed memory: a new key takes the place of the fullest bucket
 * among a few, so those who are being slowed down are the last to be forgotten. */
struct rate_table;

struct rate_table *rate_table_create(void);
void rate_table_destroy(struct rate_table *table);
/* Both are valid until the next call. */
struct rate_bucket *rate_table_bucket(struct rate_table *table, const char *key);
struct rate_bucket *rate_table_numbered(struct rate_table *table, uint64_t kind, uint64_t number);

#endif
