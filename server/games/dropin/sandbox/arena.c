#include "games/dropin/sandbox/arena.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdlib.h>

/* Lua stores nothing that needs more alignment than a grain. */
enum { GRAIN = 8, LARGEST_EXACT = 128, EXACT_CLASSES = LARGEST_EXACT / GRAIN };
enum { FIRST_CHUNK = 32 << 10, LEAST_CHUNK = 8 << 10 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t size, used;
    char bytes[];
};

struct size_class {
    size_t index, size;
};

/* Small sizes go by the grain, and the rest in four steps to each doubling. */
static inline struct size_class class_of(size_t size) {
    size_t last = size - 1;
    if (size <= LARGEST_EXACT)
        return (struct size_class){last / GRAIN, (last / GRAIN + 1) * GRAIN};
    size_t shift = (size_t)(63 - __builtin_clzll(last)) - 2, step = last >> shift;
    return (struct size_class){4 * shift + step - 8, (step + 1) << shift};
}

static void add_chunk(struct arena *arena, size_t needed) {
    size_t size = arena->newest ? arena->bytes / 8 : FIRST_CHUNK;
    if (size < LEAST_CHUNK)
        size = LEAST_CHUNK;
    if (size < needed)
        size = needed;
    struct arena_chunk *chunk = alloc_resized(NULL, 1, sizeof *chunk + size);
    *chunk = (struct arena_chunk){.older = arena->newest, .size = size};
    arena->newest = chunk;
    arena->bytes += size;
}

static void put_block(struct arena *arena, void *block, size_t index) {
    *(void **)block = arena->free_blocks[index];
    arena->free_blocks[index] = block;
    arena->large_free_blocks += index >= EXACT_CLASSES;
}

static void *pop_block(struct arena *arena, size_t index) {
    void **block = arena->free_blocks[index];
    arena->free_blocks[index] = *block;
    arena->large_free_blocks -= index >= EXACT_CLASSES;
    return block;
}

/* Growing tables leave large blocks behind, which might never be asked for again. */
static void break_up_large_block(struct arena *arena) {
    if (arena->spare_size)
        put_block(arena, arena->spare, class_of(arena->spare_size).index);
    struct size_class class = class_of(LARGEST_EXACT + 1);
    while (!arena->free_blocks[class.index])
        class = class_of(class.size + 1);
    arena->spare = pop_block(arena, class.index);
    arena->spare_size = class.size;
}

static void *take(struct arena *arena, struct size_class class) {
    if (arena->free_blocks[class.index])
        return pop_block(arena, class.index);
    if (class.size > arena->spare_size && class.index < EXACT_CLASSES && arena->large_free_blocks)
        break_up_large_block(arena);
    if (class.size <= arena->spare_size) {
        arena->spare_size -= class.size;
        return arena->spare + arena->spare_size;
    }
    struct arena_chunk *chunk = arena->newest;
    while (chunk && chunk->size - chunk->used < class.size)
        chunk = chunk->older;
    if (!chunk) {
        add_chunk(arena, class.size);
        chunk = arena->newest;
    }
    chunk->used += class.size;
    return chunk->bytes + chunk->used - class.size;
}

void *arena_resize(struct arena *arena, void *block, size_t old_size, size_t size) {
    assert(size <= ARENA_MAX_BLOCK);
    if (!block)
        return size ? take(arena, class_of(size)) : NULL;
    size_t old_class = class_of(old_size).index;
    void *moved = NULL;
    if (size) {
        if (class_of(size).index == old_class)
            return block;
        moved = memcpy(take(arena, class_of(size)), block, size < old_size ? size : old_size);
    }
    put_block(arena, block, old_class);
    return moved;
}

static void free_chunks_after(struct arena *arena, const struct arena_chunk *kept) {
    while (arena->newest != kept) {
        struct arena_chunk *chunk = arena->newest;
        arena->newest = chunk->older;
        free(chunk);
    }
}

void arena_free(struct arena *arena) {
    free_chunks_after(arena, NULL);
    *arena = (struct arena){0};
}

void arena_save(const struct arena *arena, struct buffer *copy) {
    size_t size = sizeof *arena;
    for (const struct arena_chunk *chunk = arena->newest; chunk; chunk = chunk->older)
        size += sizeof *chunk + chunk->used;
    copy->length = 0;
    buffer_reserve(copy, size);
    buffer_append(copy, arena, sizeof *arena);
    for (const struct arena_chunk *chunk = arena->newest; chunk; chunk = chunk->older)
        buffer_append(copy, chunk, sizeof *chunk + chunk->used);
}

void arena_restore(struct arena *arena, const struct buffer *copy) {
    struct arena saved;
    memcpy(&saved, copy->data, sizeof saved);
    free_chunks_after(arena, saved.newest);
    *arena = saved;
    const char *from = copy->data + sizeof saved;
    for (struct arena_chunk *chunk = arena->newest; chunk; chunk = chunk->older) {
        memcpy(chunk, from, sizeof *chunk);
        memcpy(chunk->bytes, from + sizeof *chunk, chunk->used);
        from += sizeof *chunk + chunk->used;
    }
}
