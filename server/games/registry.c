#include "games/registry.h"

#include "base/alloc.h"
#include "base/text.h"
#include "games/built_in.h"

#include <pthread.h>
#include <stdlib.h>

struct registry {
    pthread_mutex_t lock;
    const struct game **offered;
    struct game **editions; /* All that it has taken, oldest first. */
    size_t offered_count, edition_count;
};

static void lock(const struct registry *registry) {
    pthread_mutex_lock((pthread_mutex_t *)&registry->lock);
}

static void unlock(const struct registry *registry) {
    pthread_mutex_unlock((pthread_mutex_t *)&registry->lock);
}

static void release(struct game *game) {
    if (game->release)
        game->release(game);
}

/* offered_count if there is none. */
static size_t find_place(const struct registry *registry, const char *id) {
    size_t place = 0;
    while (place < registry->offered_count && !text_is_word(id, registry->offered[place]->id))
        place++;
    return place;
}

static void put_on_offer(struct registry *registry, const struct game *game) {
    size_t place = find_place(registry, game->id);
    if (place == registry->offered_count)
        registry->offered = (const struct game **)alloc_resized(
            (void *)registry->offered, ++registry->offered_count, sizeof(struct game *));
    registry->offered[place] = game;
}

static void keep(struct registry *registry, struct game *game) {
    registry->editions = (struct game **)alloc_resized(
        (void *)registry->editions, registry->edition_count + 1, sizeof(struct game *));
    registry->editions[registry->edition_count++] = game;
}

struct registry *registry_create(void) {
    struct registry *registry = alloc_zeroed(1, sizeof *registry);
    pthread_mutex_init(&registry->lock, NULL);
    for (size_t i = 0; built_in_game_at(i); i++)
        put_on_offer(registry, built_in_game_at(i));
    return registry;
}

void registry_destroy(struct registry *registry) {
    if (!registry)
        return;
    for (size_t i = 0; i < registry->edition_count; i++)
        release(registry->editions[i]);
    pthread_mutex_destroy(&registry->lock);
    free((void *)registry->offered);
    free((void *)registry->editions);
    free(registry);
}

static bool check_names(const struct registry *registry, const struct game *game,
                        struct refusal *why) {
    if (built_in_find_game(game->id))
        return refuse(why, "bad_game", NULL, "\"%s\" is the id of a built-in game", game->id);
    size_t own = find_place(registry, game->id);
    for (size_t i = 0; i < registry->offered_count; i++)
        for (const struct leaderboard *board = game->boards; i != own && board->id; board++)
            if (game_find_board(registry->offered[i], board->id))
                return refuse(why, "bad_game", NULL,
                              "%s and %s would both have a leaderboard \"%s\"", game->id,
                              registry->offered[i]->id, board->id);
    return true;
}

bool registry_offer(struct registry *registry, struct game *game, struct refusal *why) {
    lock(registry);
    bool accepted = check_names(registry, game, why);
    if (accepted) {
        keep(registry, game);
        put_on_offer(registry, game);
    }
    unlock(registry);
    if (!accepted)
        release(game);
    return accepted;
}

/* The newest, since the same text may have been offered twice. */
static const struct game *find_edition(const struct registry *registry, const char *id,
                                       const char *edition) {
    for (size_t i = registry->edition_count; i-- > 0;) {
        const struct game *game = registry->editions[i];
        if (text_is_word(edition, game->edition) && text_is_word(id, game->id))
            return game;
    }
    return NULL;
}

const struct game *registry_remember(struct registry *registry, struct game *game) {
    lock(registry);
    const struct game *known = find_edition(registry, game->id, game->edition);
    if (!known)
        keep(registry, game);
    unlock(registry);
    if (!known)
        return game;
    release(game);
    return known;
}

const struct game *registry_find_edition(const struct registry *registry, const char *id,
                                         const char *edition) {
    lock(registry);
    const struct game *game = find_edition(registry, id, edition);
    unlock(registry);
    return game;
}

const struct game *registry_game_at(const struct registry *registry, size_t index) {
    lock(registry);
    const struct game *game = index < registry->offered_count ? registry->offered[index] : NULL;
    unlock(registry);
    return game;
}

json_t *registry_list_ids(const struct registry *registry) {
    json_t *ids = json_array();
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(registry, i)); i++)
        json_array_append_new(ids, json_string(game->id));
    return ids;
}

const struct game *registry_find_game(const struct registry *registry, const char *id) {
    lock(registry);
    size_t place = find_place(registry, id);
    const struct game *game = place < registry->offered_count ? registry->offered[place] : NULL;
    unlock(registry);
    return game;
}

const struct leaderboard *registry_find_board(const struct registry *registry, const char *id) {
    const struct leaderboard *board = NULL;
    lock(registry);
    for (size_t i = 0; !board && i < registry->offered_count; i++)
        board = game_find_board(registry->offered[i], id);
    unlock(registry);
    return board;
}

const struct game *registry_require_game(const struct registry *registry, const char *id,
                                         struct refusal *why) {
    const struct game *game = registry_find_game(registry, id);
    if (game)
        return game;
    struct buffer ids = {0};
    for (size_t i = 0; (game = registry_game_at(registry, i)); i++)
        buffer_printf(&ids, "%s%s", i ? ", " : "", game->id);
    refuse(why, "unknown_game", "game", "\"game\" must be one of: %s", buffer_text(&ids));
    buffer_free(&ids);
    return NULL;
}
