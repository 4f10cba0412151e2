#include "authoring/script_check.h"

#include <ctype.h>
#include <stdio.h>

struct scan {
    const struct game_folder *folder;
    const struct game *game;
    const struct game_file *file;
    json_t *strings;
    struct buffer *warnings;
};

/* A use of `word` with a plain string after it: `t("key")`, `from "./cards.js"`. */
struct mention {
    const char *after;
    int line;
    char name[GAME_FILE_PATH_SIZE];
};

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           character == '.';
}

/* Its line, or 0 if that seems to be a comment. */
static int find_line(const char *text, const char *at) {
    const char *start = text;
    int line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
        start = *text == '\n' ? text + 1 : start;
    }
    start += strspn(start, " \t");
    bool is_comment = memmem(start, (size_t)(at - start), "//", 2) || *start == '*' ||
                      strncmp(start, "/*", 2) == 0;
    return is_comment ? 0 : line;
}

/* Start with a zeroed mention. False after the last. */
static bool find_mention(const char *text, const char *word, struct mention *mention) {
    const char *at = mention->after ? mention->after : text;
    for (; (at = strstr(at, word)); at++) {
        const char *quote = at + strlen(word);
        if ((at > text && is_in_name(at[-1])) || (*quote != '"' && *quote != '\''))
            continue;
        size_t length = strcspn(quote + 1, "\"'\\\n");
        const char *close = quote + 1 + length;
        if (*close != *quote || length >= sizeof mention->name ||
            close[1 + strspn(close + 1, " ")] == '+' || !(mention->line = find_line(text, at)))
            continue;
        memcpy(mention->name, quote + 1, length);
        mention->name[length] = '\0';
        text_make_printable(mention->name);
        mention->after = close;
        return true;
    }
    return false;
}

static bool is_move(const struct scan *scan, const char *name) {
    return move_find_type(scan->game->moves, name) >= 0;
}

/* Without strings.json, a key is the text itself. */
static bool is_text(const struct scan *scan, const char *name) {
    return !scan->strings || json_object_get(scan->strings, name);
}

static bool is_file(const struct scan *scan, const char *name) {
    return folder_find(scan->folder, strncmp(name, "./", 2) == 0 ? name + 2 : name);
}

static bool is_module(const struct scan *scan, const char *name) {
    return strchr(scan->file->path, '/') || strncmp(name, "./", 2) != 0 || is_file(scan, name);
}

static void warn_of(const struct scan *scan, const char *word,
                    bool (*is_known)(const struct scan *, const char *), const char *complaint) {
    struct mention mention = {0};
    while (find_mention(scan->file->bytes.data, word, &mention))
        if (!is_known(scan, mention.name))
            buffer_printf(scan->warnings, "%s/%s:%d: warning: \"%s\" is %s\n", scan->folder->id,
                          scan->file->path, mention.line, mention.name, complaint);
}

static void warn_of_notepad(const struct game_folder *folder, const char *name,
                            struct buffer *warnings) {
    char saved_as[GAME_FILE_PATH_SIZE];
    snprintf(saved_as, sizeof saved_as, "%s.txt", name);
    if (folder_find(folder, saved_as) && !folder_find(folder, name))
        buffer_printf(warnings, "%s/%s:1: warning: this is not read until it is named %s\n",
                      folder->id, saved_as, name);
}

static json_t *read_strings(const struct game_folder *folder) {
    const struct game_file *file = folder_find(folder, "strings.json");
    return file ? json_loads(strchr(file->bytes.data, '{'), 0, NULL) : NULL;
}

bool script_check(const struct game_folder *folder, const struct game *game,
                  struct buffer *warnings, struct refusal *why) {
    const char *export = strstr(folder_find(folder, "view.js")->bytes.data, "export");
    if (!export || !strstr(export, "default"))
        return refuse(why, "bad_game", NULL,
                      "%s/view.js:1: it must have \"export default\" before the function that "
                      "draws the game",
                      folder->id);
    struct scan scan = {folder, game, NULL, read_strings(folder), warnings};
    for (size_t i = 0; i < folder->file_count; i++) {
        scan.file = &folder->files[i];
        if (!strstr(folder_content_type(scan.file->path), "javascript") ||
            strstr(scan.file->path, ".min."))
            continue;
        warn_of(&scan, "move(", is_move, "not one of the moves in rules.lua");
        warn_of(&scan, "t(", is_text, "not in strings.json");
        warn_of(&scan, "asset(", is_file, "not a file that the game's folder serves");
        warn_of(&scan, "from ", is_module, "not a file that the game's folder serves");
        warn_of(&scan, "import ", is_module, "not a file that the game's folder serves");
    }
    warn_of_notepad(folder, "style.css", warnings);
    warn_of_notepad(folder, "strings.json", warnings);
    json_decref(scan.strings);
    return true;
}
