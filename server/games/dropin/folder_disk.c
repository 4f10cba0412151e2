#include "games/dropin/folder_disk.h"

#include "base/log.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#define BAD_GAME "bad_game"

enum { MAX_DEPTH = 8, MAX_ENTRIES = 20000 };

struct walk {
    struct game_folder *folder;
    char root[PATH_MAX]; /* Without links, like every path here. */
    int entries;
    struct refusal *why;
};

bool folder_passes_over(const char *name) {
    return name[0] == '.' || strcmp(name, "node_modules") == 0 || strcmp(name, "__MACOSX") == 0 ||
           strcmp(name, "lost+found") == 0 || strcmp(name, "@eaDir") == 0;
}

static int is_wanted(const struct dirent *entry) {
    return !folder_passes_over(entry->d_name);
}

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

static bool refuse_unreadable(const struct walk *walk, const char *path) {
    return refuse(walk->why, BAD_GAME, NULL, "%s/%.120s cannot be read: %s", walk->folder->id, path,
                  strerror(errno));
}

static bool read_file(struct walk *walk, const char *real, const char *path, off_t size) {
    if (size > FOLDER_FILE_MAX_MIB << 20)
        return refuse(walk->why, BAD_GAME, NULL, "%s/%.120s: a file may have %d MB",
                      walk->folder->id, path, FOLDER_FILE_MAX_MIB);
    FILE *file = fopen(real, "rb");
    if (!file)
        return refuse_unreadable(walk, path);
    struct buffer bytes = {0};
    bytes.length = fread(buffer_reserve(&bytes, (size_t)size), 1, (size_t)size, file);
    bool whole = !ferror(file) || refuse_unreadable(walk, path);
    fclose(file);
    if (whole)
        return folder_add(walk->folder, path, bytes, walk->why);
    buffer_free(&bytes);
    return false;
}

static bool read_directory(struct walk *walk, const char *directory, const char *prefix, int depth);

/* `path` is its name within the game. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DEPTH
static bool read_entry(struct walk *walk, const char *directory, const char *name,
                       struct buffer *path, int depth) {
    char joined[PATH_MAX + NAME_MAX + 2], real[PATH_MAX];
    snprintf(joined, sizeof joined, "%s/%s", directory, name);
    bool is_rules = folder_is_rules(buffer_text(path));
    bool is_used = is_rules || folder_content_type(buffer_text(path));
    struct stat status;
    if (!realpath(joined, real) || stat(real, &status) != 0)
        return !is_used || refuse_unreadable(walk, buffer_text(path));
    bool is_directory = S_ISDIR(status.st_mode);
    if (is_directory ? is_within(directory, real) : !is_used || !S_ISREG(status.st_mode))
        return true;
    if (!is_rules && !is_within(real, walk->root)) {
        log_warning("%s/%s is left out: it is a link that leads out of the game's folder",
                    walk->folder->id, buffer_text(path));
        return true;
    }
    if (!is_directory)
        return read_file(walk, real, buffer_text(path), status.st_size);
    buffer_append_char(path, '/');
    return read_directory(walk, real, buffer_text(path), depth + 1);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DEPTH
static bool read_directory(struct walk *walk, const char *directory, const char *prefix,
                           int depth) {
    if (depth > MAX_DEPTH)
        return refuse(walk->why, BAD_GAME, NULL, "%s/%.120s: folders may be nested %d deep",
                      walk->folder->id, prefix, MAX_DEPTH);
    struct dirent **entries;
    int count = scandir(directory, &entries, is_wanted, alphasort);
    if (count < 0)
        return refuse_unreadable(walk, prefix);
    walk->entries += count;
    bool sound = walk->entries <= MAX_ENTRIES ||
                 refuse(walk->why, BAD_GAME, NULL, "%s/%.120s: the folder holds over %d things",
                        walk->folder->id, prefix, MAX_ENTRIES);
    for (int i = 0; i < count; i++) {
        struct buffer path = {0};
        buffer_printf(&path, "%s%s", prefix, entries[i]->d_name);
        sound = sound && read_entry(walk, directory, entries[i]->d_name, &path, depth);
        buffer_free(&path);
        free(entries[i]);
    }
    free((void *)entries);
    return sound;
}

/* A link's own name counts, and not that of where it leads. */
static bool name_after(struct walk *walk, const char *path) {
    struct buffer given = {0};
    buffer_append_text(&given, path);
    while (given.length > 1 && given.data[given.length - 1] == '/')
        given.length--;
    const char *slash = strrchr(buffer_text(&given), '/');
    const char *name = slash ? slash + 1 : given.data;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        name = strrchr(walk->root, '/') + 1;
    bool named = folder_name(walk->folder, name, walk->why);
    buffer_free(&given);
    return named;
}

typedef bool entry_test(const char *folder, const char *name, const char *wanted);

/* The first entry, by name, that passes. `found` may be NULL. */
static bool find_entry(const char *folder, entry_test *passes, const char *wanted,
                       char found[NAME_MAX + 1]) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_wanted, alphasort);
    bool any = false;
    for (int i = 0; i < count; i++) {
        if (!any && (any = passes(folder, entries[i]->d_name, wanted)) && found)
            text_copy(found, NAME_MAX + 1, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return any;
}

static bool is_named(const char *folder, const char *name, const char *wanted) {
    (void)folder;
    return strcasecmp(name, wanted) == 0;
}

/* It has the stem: "rules.lua.txt", "rules.txt", "view (1).js". */
static bool is_misnamed(const char *folder, const char *name, const char *wanted) {
    (void)folder;
    size_t stem = strcspn(wanted, ".");
    return strncasecmp(name, wanted, stem) == 0 && (name[stem] == '.' || name[stem] == ' ');
}

static bool has_inside(const char *folder, const char *name, const char *wanted) {
    char inner[PATH_MAX + NAME_MAX + 2];
    snprintf(inner, sizeof inner, "%s/%s", folder, name);
    return find_entry(inner, is_named, wanted, NULL);
}

bool folder_holds_game(const char *path) {
    return find_entry(path, is_named, "rules.lua", NULL);
}

bool folder_is_meant_as_game(const char *path) {
    char real[PATH_MAX];
    /* Unzipping often puts a folder into another of its own name. */
    return folder_holds_game(path) || find_entry(path, is_named, "view.js", NULL) ||
           (realpath(path, real) && has_inside(path, strrchr(real, '/') + 1, "rules.lua"));
}

bool folder_name_near_miss(const char *path, struct refusal *why) {
    const struct refusal plain = *why;
    const char *wanted = folder_holds_game(path) ? "view.js" : "rules.lua";
    char found[NAME_MAX + 1];
    if (find_entry(path, is_named, wanted, NULL))
        return false;
    if (find_entry(path, is_misnamed, wanted, found))
        refusal_set(why, plain.code, NULL, "%s. There is a %.60s: rename it to %s", plain.message,
                    found, wanted);
    else if (find_entry(path, has_inside, wanted, found))
        refusal_set(why, plain.code, NULL, "%s. There is a %.60s/%s, one folder too deep",
                    plain.message, found, wanted);
    else
        return false;
    return true;
}

bool folder_read(const char *path, struct game_folder *folder, struct refusal *why) {
    *folder = (struct game_folder){0};
    struct walk walk = {.folder = folder, .why = why};
    struct stat status;
    if (!realpath(path, walk.root) || stat(walk.root, &status) != 0)
        return refuse(why, BAD_GAME, NULL, "%.160s cannot be read: %s", path, strerror(errno));
    if (!S_ISDIR(status.st_mode))
        return refuse(why, BAD_GAME, NULL, "%.160s is a file; a game is a folder", path);
    if (name_after(&walk, path) && read_directory(&walk, walk.root, "", 0)) {
        if (folder_close(folder, why))
            return true;
        folder_name_near_miss(path, why);
    }
    folder_free(folder);
    return false;
}
