/* From folders to offered games. */
#include "base/alloc.h"
#include "base/log.h"
#include "catalog/catalog.h"
#include "games/dropin/dropin.h"
#include "games/dropin/folder_disk.h"
#include "rooms/hub.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

struct game *catalog_compile(const struct game_folder *folder, bool prints, struct refusal *why) {
    size_t count = 0;
    while (commands_type_at(count))
        count++;
    const char **commands = (const char **)alloc_zeroed(count + 1, sizeof *commands);
    for (size_t i = 0; i < count; i++)
        commands[i] = commands_type_at(i);
    struct game *game = dropin_compile(&(struct dropin_source){.id = folder->id,
                                                               .text = folder->rules.bytes.data,
                                                               .length = folder->rules.bytes.length,
                                                               .reserved_moves = commands,
                                                               .prints = prints},
                                       why);
    free((void *)commands);
    return game;
}

static bool compile_and_offer(struct catalog *catalog, struct game_folder *folder,
                              struct refusal *why) {
    struct game *game = catalog_compile(folder, false, why);
    if (game)
        return catalog_offer(catalog, folder, game, why);
    folder_free(folder);
    return false;
}

static void add_shipped(struct catalog *catalog) {
    const char *id;
    for (size_t i = 0; (id = folder_shipped_id(i)); i++) {
        struct game_folder folder;
        struct refusal why;
        if (!folder_read_shipped(id, &folder, &why) || !compile_and_offer(catalog, &folder, &why))
            log_error("a game is left out: %s", why.message);
    }
}

static void add_folder(struct catalog *catalog, const char *path) {
    struct game_folder folder;
    struct refusal why;
    if (folder_read(path, &folder, &why) && compile_and_offer(catalog, &folder, &why))
        log_info("offering the game in %s", path);
    else
        log_error("the game in %s is left out: %s", path, why.message);
}

static int is_wanted(const struct dirent *entry) {
    return !folder_passes_over(entry->d_name);
}

static int compare_ids(const struct dirent **a, const struct dirent **b) {
    int order = strcasecmp((*a)->d_name, (*b)->d_name);
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

/* A link that leads nowhere counts as a folder, so that the log tells of it. */
static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool add_folders(struct catalog *catalog, const char *parent, struct refusal *why) {
    struct dirent **entries;
    int count = scandir(parent, &entries, is_wanted, compare_ids);
    if (count < 0)
        return refuse(why, "bad_setting", NULL, "the folder of games %.140s cannot be read: %s",
                      parent, strerror(errno));
    const char *previous = "";
    for (int i = 0; i < count; i++) {
        struct buffer path = {0};
        buffer_printf(&path, "%s/%s", parent, entries[i]->d_name);
        if (!is_file(buffer_text(&path))) {
            if (strcasecmp(previous, entries[i]->d_name) == 0)
                log_error("the game in %s is left out: the folder %s has the same id",
                          buffer_text(&path), previous);
            else
                add_folder(catalog, buffer_text(&path));
            previous = entries[i]->d_name;
        }
        buffer_free(&path);
    }
    if (!previous[0])
        log_info("%s holds no game yet: each is a folder with rules.lua and view.js", parent);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
    return true;
}

bool catalog_load(struct catalog *catalog, const char *path, struct refusal *why) {
    add_shipped(catalog);
    if (!folder_holds_game(path))
        return !path[0] || add_folders(catalog, path, why);
    add_folder(catalog, path);
    return true;
}
