#include "games/dropin/folder.h"

#include "base/alloc.h"
#include "base/embedded.h"
#include "base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <sodium.h>
#include <stdlib.h>
#include <strings.h>

#define BAD_GAME "bad_game"
#define JAVASCRIPT "text/javascript; charset=utf-8"
#define CSS "text/css; charset=utf-8"

static const char RULES[] = "rules.lua";

const char *folder_content_type(const char *path) {
    static const char *const types[][2] = {{".js", JAVASCRIPT},
                                           {".mjs", JAVASCRIPT},
                                           {".css", CSS},
                                           {".json", "application/json"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".jpeg", "image/jpeg"},
                                           {".gif", "image/gif"},
                                           {".webp", "image/webp"},
                                           {".avif", "image/avif"},
                                           {".woff2", "font/woff2"},
                                           {".woff", "font/woff"},
                                           {".ttf", "font/ttf"},
                                           {".otf", "font/otf"},
                                           {".mp3", "audio/mpeg"},
                                           {".ogg", "audio/ogg"},
                                           {".wav", "audio/wav"},
                                           {".m4a", "audio/mp4"},
                                           {".txt", "text/plain; charset=utf-8"}};
    const char *extension = strrchr(path, '.');
    /* Notepad saves the rules as "rules.lua.txt". */
    if (!extension || strcasestr(path, ".lua."))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcasecmp(extension, types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

bool folder_is_rules(const char *path) {
    return strcasecmp(path, RULES) == 0;
}

static int compare_path(const void *path, const void *file) {
    return strcmp(path, ((const struct game_file *)file)->path);
}

static int compare_files(const void *a, const void *b) {
    return compare_path(((const struct game_file *)a)->path, b);
}

const struct game_file *folder_find(const struct game_folder *folder, const char *path) {
    return folder->files ? bsearch(path, folder->files, folder->file_count, sizeof *folder->files,
                                   compare_path)
                         : NULL;
}

static void free_file(struct game_file *file) {
    free(file->path);
    buffer_free(&file->bytes);
}

void folder_free(struct game_folder *folder) {
    free_file(&folder->rules);
    for (size_t i = 0; i < folder->file_count; i++)
        free_file(&folder->files[i]);
    free(folder->files);
    *folder = (struct game_folder){0};
}

bool folder_name(struct game_folder *folder, const char *name, struct refusal *why) {
    size_t length = strlen(name);
    for (size_t i = 0; i < length && i < GAME_ID_SIZE - 1; i++)
        folder->id[i] = (char)tolower((unsigned char)name[i]);
    if (islower((unsigned char)folder->id[0]) &&
        strspn(folder->id, "abcdefghijklmnopqrstuvwxyz0123456789_-") == length)
        return true;
    return refuse(why, BAD_GAME, NULL,
                  "%.60s: a folder's name is its game's id, so rename it to at most %d of a-z, "
                  "0-9, - and _, with a letter first. The title in rules.lua may be any text",
                  name, GAME_ID_SIZE - 1);
}

/* The names that have a meaning are taken in any letter case. Free it. NULL if it is no text. */
static char *spell_path(const char *path) {
    static const char *const known[] = {RULES,          "view.js",  "style.css",
                                        "strings.json", "icon.svg", "preview.png"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcasecmp(path, known[i]) == 0)
            return alloc_text(known[i]);
    /* macOS takes the letters of a Korean name apart. */
    return text_normalised(path, GAME_FILE_PATH_SIZE);
}

static bool is_wording(const json_t *value) {
    size_t count = json_array_size(value);
    return json_is_string(value) ||
           ((count == 1 || count == 2) && json_is_string(json_array_get(value, 0)) &&
            json_is_string(json_array_get(value, count - 1)));
}

static int find_line_of_key(const struct buffer *text, const char *key) {
    struct buffer quoted = {0};
    buffer_printf(&quoted, "\"%s\"", key);
    const char *found = memmem(text->data, text->length, quoted.data, quoted.length);
    buffer_free(&quoted);
    return found ? text_line_at(text->data, found) : 1;
}

static bool check_strings(const char *id, const struct buffer *text, struct refusal *why) {
    size_t bom = text->length >= 3 && memcmp(text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *strings = json_loadb(text->data + bom, text->length - bom, 0, &error);
    if (!strings)
        return refuse(why, BAD_GAME, NULL, "%s/strings.json:%d: %s", id, error.line, error.text);
    bool sound = json_is_object(strings) ||
                 refuse(why, BAD_GAME, NULL, "%s/strings.json:1: it must be one object", id);
    const char *key;
    json_t *value;
    json_object_foreach(strings, key, value) {
        if (sound && !is_wording(value))
            sound = refuse(why, BAD_GAME, NULL,
                           "%s/strings.json:%d: \"%.60s\" must be \"text\" or [\"English\", "
                           "\"Korean\"]",
                           id, find_line_of_key(text, key), key);
    }
    json_decref(strings);
    return sound;
}

static bool check_contents(const char *id, const struct game_file *file, struct refusal *why) {
    const char *type = folder_content_type(file->path);
    bool is_strings = strcmp(file->path, "strings.json") == 0;
    bool is_code = type && (strcmp(type, JAVASCRIPT) == 0 || strcmp(type, CSS) == 0);
    int bad_line =
        is_strings || is_code ? text_find_bad_line(file->bytes.data, file->bytes.length) : 0;
    if (bad_line)
        return refuse(why, BAD_GAME, NULL, "%s/%.100s:%d: save this file as UTF-8", id, file->path,
                      bad_line);
    return !is_strings || check_strings(id, &file->bytes, why);
}

static bool has_file(const struct game_folder *folder, const char *path) {
    for (size_t i = 0; i < folder->file_count; i++)
        if (strcmp(folder->files[i].path, path) == 0)
            return true;
    return folder->rules.path && folder_is_rules(path);
}

static bool check_file(const struct game_folder *folder, const char *given_path,
                       const struct game_file *file, struct refusal *why) {
    const char *id = folder->id;
    if (!file->path || strlen(file->path) >= GAME_FILE_PATH_SIZE)
        return refuse(why, BAD_GAME, NULL, "%s/%.100s: a path must be UTF-8, of at most %d bytes",
                      id, given_path, GAME_FILE_PATH_SIZE - 1);
    if (has_file(folder, file->path))
        return refuse(why, BAD_GAME, NULL,
                      "%s/%.100s: two files have this name, but for its spelling; delete one", id,
                      file->path);
    if (folder->file_count == FOLDER_MAX_FILES && !folder_is_rules(file->path))
        return refuse(why, BAD_GAME, NULL, "%s/%.100s: a game may have %d files", id, file->path,
                      FOLDER_MAX_FILES);
    if (folder->total_bytes + file->bytes.length > (size_t)FOLDER_MAX_MIB << 20)
        return refuse(why, BAD_GAME, NULL, "%s/%.100s: a game's files may have %d MB in all", id,
                      file->path, FOLDER_MAX_MIB);
    return check_contents(id, file, why);
}

bool folder_add(struct game_folder *folder, const char *path, struct buffer bytes,
                struct refusal *why) {
    struct game_file file = {.path = spell_path(path), .bytes = bytes};
    buffer_text(&file.bytes); /* Even an empty file then has an address. */
    if (!check_file(folder, path, &file, why)) {
        free_file(&file);
        return false;
    }
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)file.bytes.data, file.bytes.length);
    sodium_bin2hex(file.hash, sizeof file.hash, hash, sizeof hash);
    folder->total_bytes += file.bytes.length;
    if (folder_is_rules(path)) {
        folder->rules = file;
        return true;
    }
    folder->files = alloc_resized(folder->files, folder->file_count + 1, sizeof file);
    folder->files[folder->file_count++] = file;
    return true;
}

bool folder_close(struct game_folder *folder, struct refusal *why) {
    if (!folder->rules.path)
        return refuse(why, BAD_GAME, NULL, "%s/%s is missing: it holds a game's rules", folder->id,
                      RULES);
    if (!has_file(folder, "view.js"))
        return refuse(why, BAD_GAME, NULL, "%s/view.js is missing: it draws the game", folder->id);
    qsort(folder->files, folder->file_count, sizeof *folder->files, compare_files);
    return true;
}

const char *folder_shipped_id(size_t index) {
    for (const struct embedded_game_file *file = embedded_game_files; file->path; file++)
        if (folder_is_rules(file->path) && index-- == 0)
            return file->game;
    return NULL;
}

bool folder_read_shipped(const char *id, struct game_folder *folder, struct refusal *why) {
    *folder = (struct game_folder){0};
    bool sound = folder_name(folder, id, why);
    for (const struct embedded_game_file *file = embedded_game_files; sound && file->path; file++) {
        if (strcmp(file->game, id) != 0 ||
            !(folder_is_rules(file->path) || folder_content_type(file->path)))
            continue;
        struct buffer bytes = {0};
        buffer_append(&bytes, file->bytes, file->length);
        sound = folder_add(folder, file->path, bytes, why);
    }
    if (sound && folder_close(folder, why))
        return true;
    folder_free(folder);
    return false;
}
