#include "authoring/new_game.h"

#include "authoring/shell_word.h"
#include "base/embedded.h"
#include "base/text.h"
#include "games/built_in.h"
#include "games/dropin/folder_disk.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define CANNOT_WRITE "cannot_write"

static const char TEMPLATE_TITLE[] = "New game";

struct place {
    char path[PATH_MAX]; /* As given, less any slashes at the end. */
    char name[NAME_MAX + 1];
    char id[GAME_ID_SIZE];
};

static bool is_shipped(const char *id) {
    for (size_t i = 0; folder_shipped_id(i); i++)
        if (strcmp(folder_shipped_id(i), id) == 0)
            return true;
    return false;
}

static bool find_place(const char *path, struct place *place, struct refusal *why) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    if (length >= sizeof place->path)
        return refuse(why, CANNOT_WRITE, NULL, "%.60s...: %s", path, strerror(ENAMETOOLONG));
    memcpy(place->path, path, length);
    const char *slash = strrchr(place->path, '/'), *name = slash ? slash + 1 : place->path;
    char real[PATH_MAX];
    if ((strcmp(name, ".") == 0 || strcmp(name, "..") == 0) && realpath(place->path, real))
        name = strrchr(real, '/') + 1;
    text_copy(place->name, sizeof place->name, name);
    struct game_folder folder = {0};
    if (!folder_name(&folder, place->name, why))
        return false;
    memcpy(place->id, folder.id, sizeof place->id);
    if (built_in_find_game(place->id) || built_in_find_board(place->id) || is_shipped(place->id))
        return refuse(why, "bad_game", NULL,
                      "the id \"%s\" is taken by a game that comes with Nolpan; give the folder "
                      "another name",
                      place->id);
    return true;
}

static bool make_folders(char *path, struct refusal *why) {
    for (char *end = path + 1;; end++) {
        char kept = *end;
        if (kept && kept != '/')
            continue;
        *end = '\0';
        struct stat status;
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return refuse(why, CANNOT_WRITE, NULL, "cannot make %.160s: %s", path, strerror(errno));
        if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
            return refuse(why, CANNOT_WRITE, NULL, "%.160s is a file; a game is a folder", path);
        *end = kept;
        if (!kept)
            return true;
    }
}

/* "tic_tac-toe" gives "Tic tac toe". */
static void write_title(const char *name, struct buffer *out) {
    buffer_append_char(out, (char)toupper((unsigned char)*name));
    while (*++name)
        buffer_append(out, strchr("-_", *name) ? " " : name, 1);
}

static void write_contents(const struct embedded_game_file *file, const char *name,
                           struct buffer *out) {
    const char *title = folder_is_rules(file->path) ? strstr(file->bytes, TEMPLATE_TITLE) : NULL;
    if (!title) {
        buffer_append(out, file->bytes, file->length);
        return;
    }
    buffer_append(out, file->bytes, (size_t)(title - file->bytes));
    write_title(name, out);
    buffer_append_text(out, title + strlen(TEMPLATE_TITLE));
}

static const char *path_of(const struct place *place, const struct embedded_game_file *file,
                           struct buffer *path) {
    path->length = 0;
    buffer_printf(path, "%s/%s", place->path, file->path);
    return buffer_text(path);
}

static bool write_file(const char *path, const struct buffer *contents, struct refusal *why) {
    FILE *file = fopen(path, "wx");
    if (!file && errno == EEXIST)
        return refuse(why, CANNOT_WRITE, NULL,
                      "%.160s exists already, so nothing was written; name another folder", path);
    if (!file)
        return refuse(why, CANNOT_WRITE, NULL, "cannot write %.160s: %s", path, strerror(errno));
    bool whole = fwrite(contents->data, 1, contents->length, file) == contents->length;
    if (fclose(file) == 0 && whole)
        return true;
    refusal_set(why, CANNOT_WRITE, NULL, "cannot write %.160s: %s", path, strerror(errno));
    unlink(path);
    return false;
}

static bool write_files(const struct place *place, struct refusal *why) {
    struct buffer path = {0}, contents = {0};
    const struct embedded_game_file *file = embedded_template_files;
    for (; file->path; file++) {
        contents.length = 0;
        write_contents(file, place->name, &contents);
        if (!write_file(path_of(place, file, &path), &contents, why))
            break;
    }
    bool whole = !file->path;
    while (!whole && file > embedded_template_files)
        unlink(path_of(place, --file, &path));
    buffer_free(&path);
    buffer_free(&contents);
    return whole;
}

static void say_what_next(const struct place *place, FILE *out) {
    struct buffer quoted = {0};
    shell_word(place->path, &quoted);
    fprintf(out,
            "Wrote the game \"%s\": three in a row, for two seats, with bots.\n"
            "Its rules are in rules.lua, and what players see in view.js.\n\n"
            "Play it while you edit:  nolpan game dev %s\n"
            "Look for faults:         nolpan game check %s\n"
            "Offer it to friends:     nolpan serve --games %s\n",
            place->id, quoted.data, quoted.data, quoted.data);
    buffer_free(&quoted);
}

bool new_game_write(const char *path, FILE *out, struct refusal *why) {
    struct place place = {0};
    if (!find_place(path, &place, why))
        return false;
    if (folder_holds_game(place.path))
        return refuse(why, CANNOT_WRITE, NULL,
                      "%.160s holds a game already, so nothing was written; name another folder",
                      place.path);
    if (!make_folders(place.path, why) || !write_files(&place, why))
        return false;
    say_what_next(&place, out);
    return true;
}
