/* Memory for one Lua state, all of which can be copied aside and put back. */
#ifndef GAMES_DROPIN_SANDBOX_ARENA_H
#define GAMES_DROPIN_SANDBOX_ARENA_H

#include "base/buffer.h"

enum { ARENA_SIZE_CLASSES = 88, ARENA_MAX_BLOCK = 16 << 20 };

/* A zeroed struct is empty. */
struct arena {
    struct arena_chunk *newest;
    size_t bytes; /* Taken from the system. */
    void *free_blocks[ARENA_SIZE_CLASSES];
    size_t large_free_blocks;
    char *spare; /* What is left of a large block that is being given out in small ones. */
    size_t spare_size;
};

/* As realloc(), given the size of `block` if there is one. A size of 0 frees it. */
void *arena_resize(struct arena *arena, void *block, size_t old_size, size_t size);
void arena_free(struct arena *arena);

/* Replaces what `copy` holds. */
void arena_save(const struct arena *arena, struct buffer *copy);
/* Every block is again where and what it was. No older copy may have been restored since. */
void arena_restore(struct arena *arena, const struct buffer *copy);

#endif
