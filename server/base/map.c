#include "base/map.h"

#include "base/alloc.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 16 };

struct map_entry {
    struct map_entry *next;
    void *value;
    uint32_t hash, length;
    char key[];
};

static uint32_t hash_key(const struct map *map, const void *key, size_t length) {
    uint8_t digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, key, length, map->secret);
    uint32_t hash;
    memcpy(&hash, digest, sizeof hash);
    return hash;
}

static struct map_entry **find_link(const struct map *map, const void *key, size_t length) {
    uint32_t hash = hash_key(map, key, length);
    struct map_entry **link = &map->buckets[hash & (map->bucket_count - 1)];
    while (*link && ((*link)->hash != hash || (*link)->length != length ||
                     memcmp((*link)->key, key, length) != 0))
        link = &(*link)->next;
    return link;
}

static void link_entry(struct map *map, struct map_entry *entry) {
    struct map_entry **bucket = &map->buckets[entry->hash & (map->bucket_count - 1)];
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(struct map *map) {
    struct map_entry **old_buckets = map->buckets;
    size_t old_count = map->bucket_count;
    if (old_count == 0)
        randombytes_buf(map->secret, sizeof map->secret);
    map->bucket_count = old_count ? old_count * 2 : FIRST_BUCKET_COUNT;
    map->buckets = alloc_zeroed(map->bucket_count, sizeof(void *));
    for (size_t i = 0; i < old_count; i++) {
        for (struct map_entry *entry = old_buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(map, entry);
        }
    }
    free(old_buckets);
}

void *map_get(const struct map *map, const void *key, size_t length) {
    const struct map_entry *entry = map->count ? *find_link(map, key, length) : NULL;
    return entry ? entry->value : NULL;
}

void map_add(struct map *map, const void *key, size_t length, void *value) {
    assert(value && !map_get(map, key, length));
    if (map->count >= map->bucket_count)
        grow(map);
    struct map_entry *entry = alloc_zeroed(1, sizeof *entry + length);
    entry->value = value;
    entry->hash = hash_key(map, key, length);
    entry->length = (uint32_t)length;
    memcpy(entry->key, key, length);
    link_entry(map, entry);
    map->count++;
}

void *map_remove(struct map *map, const void *key, size_t length) {
    struct map_entry **link = map->count ? find_link(map, key, length) : NULL;
    if (!link || !*link)
        return NULL;
    struct map_entry *entry = *link;
    void *value = entry->value;
    *link = entry->next;
    free(entry);
    map->count--;
    return value;
}

void map_each(struct map *map, void (*visit)(void *value, void *context), void *context) {
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (struct map_entry *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            visit(entry->value, context);
        }
    }
}

void map_free(struct map *map, void (*free_value)(void *value)) {
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (struct map_entry *entry = map->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            if (free_value)
                free_value(entry->value);
            free(entry);
        }
    }
    free(map->buckets);
    *map = (struct map){0};
}
