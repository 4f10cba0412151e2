/* A hash table from short byte strings to pointers. A zeroed struct is empty. Keys are copied, and
 * hashed with a secret so that nobody can choose collisions. Its owner bounds its size.
 */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct map {
    struct map_entry **buckets;
    size_t bucket_count, count;
    uint8_t secret[16];
};

void *map_get(const struct map *map, const void *key, size_t length);
/* The key must be absent, and the value not NULL. */
void map_add(struct map *map, const void *key, size_t length, void *value);
/* Returns the value that was there, or NULL. */
void *map_remove(struct map *map, const void *key, size_t length);
/* In no fixed order. `visit` may remove the entry that it is given, and no other. */
void map_each(struct map *map, void (*visit)(void *value, void *context), void *context);
/* Empties the map. `free_value` may be NULL. */
void map_free(struct map *map, void (*free_value)(void *value));

static inline void *map_get_text(const struct map *map, const char *key) {
    return map_get(map, key, strlen(key));
}

static inline void map_add_text(struct map *map, const char *key, void *value) {
    map_add(map, key, strlen(key), value);
}

static inline void *map_remove_text(struct map *map, const char *key) {
    return map_remove(map, key, strlen(key));
}

#endif
