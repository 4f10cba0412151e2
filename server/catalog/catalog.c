#include "catalog/catalog.h"

#include "base/alloc.h"
#include "base/map.h"
#include "games/registry.h"

#include <stdlib.h>

struct catalog {
    struct registry *games;
    struct map folders;       /* By id. */
    struct game_folder **all; /* With those that were replaced, which may still be being sent. */
    size_t count;
};

struct catalog *catalog_create(struct registry *games) {
    struct catalog *catalog = alloc_zeroed(1, sizeof *catalog);
    catalog->games = games;
    return catalog;
}

/* So that offering a game again and again costs only what changed. */
static void take_unchanged_files(struct game_folder *folder, struct game_folder *replaced) {
    for (size_t i = 0; i < replaced->file_count; i++) {
        struct game_file *old = &replaced->files[i];
        const struct game_file *same = folder_find(folder, old->path);
        if (!same || strcmp(same->hash, old->hash) != 0)
            continue;
        struct buffer *bytes = &folder->files[same - folder->files].bytes;
        buffer_free(bytes);
        *bytes = old->bytes;
        old->bytes = (struct buffer){0};
    }
}

bool catalog_offer(struct catalog *catalog, struct game_folder *folder, struct game *game,
                   struct refusal *why) {
    if (!registry_offer(catalog->games, game, why)) {
        folder_free(folder);
        return false;
    }
    struct game_folder *kept = alloc_zeroed(1, sizeof *kept);
    *kept = *folder;
    *folder = (struct game_folder){0};
    catalog->all = (struct game_folder **)alloc_resized((void *)catalog->all, catalog->count + 1,
                                                        sizeof(struct game_folder *));
    catalog->all[catalog->count++] = kept;
    struct game_folder *replaced = map_remove_text(&catalog->folders, kept->id);
    if (replaced)
        take_unchanged_files(kept, replaced);
    map_add_text(&catalog->folders, kept->id, kept);
    return true;
}

void catalog_destroy(struct catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++) {
        folder_free(catalog->all[i]);
        free(catalog->all[i]);
    }
    free((void *)catalog->all);
    map_free(&catalog->folders, NULL);
    free(catalog);
}

const struct game_folder *catalog_find(const struct catalog *catalog, const char *id) {
    return catalog ? map_get_text(&catalog->folders, id) : NULL;
}

json_t *catalog_list_files(const struct catalog *catalog, const char *id) {
    const struct game_folder *folder = catalog_find(catalog, id);
    json_t *paths = folder ? json_array() : NULL;
    for (size_t i = 0; folder && i < folder->file_count; i++)
        json_array_append_new(paths, json_string(folder->files[i].path));
    return paths;
}

uint64_t catalog_version(const struct catalog *catalog) {
    return catalog ? catalog->count : 0;
}
