/* A drop-in game's files, read into memory once. */
#ifndef GAMES_DROPIN_FOLDER_H
#define GAMES_DROPIN_FOLDER_H

#include "games/game.h"

enum { GAME_FILE_HASH_SIZE = 65, GAME_FILE_PATH_SIZE = 201 };
enum { FOLDER_MAX_FILES = 500, FOLDER_FILE_MAX_MIB = 8, FOLDER_MAX_MIB = 32 };

struct game_file {
    char *path; /* "view.js", "cards/ace.svg": in NFC. */
    struct buffer bytes;
    char hash[GAME_FILE_HASH_SIZE]; /* SHA-256, in hex. That of the rules is their edition. */
};

/* A zeroed struct is empty. */
struct game_folder {
    char id[GAME_ID_SIZE];
    struct game_file rules;
    struct game_file *files; /* Those that a browser may ask for, in strcmp order of path. */
    size_t file_count, total_bytes;
};

/* NULL if there is none. */
const struct game_file *folder_find(const struct game_folder *folder, const char *path);
void folder_free(struct game_folder *folder);

/* The Content-Type of a file that a browser may ask for. NULL for any other, such as the rules, a
 * README or an editor's backup. */
const char *folder_content_type(const char *path);
bool folder_is_rules(const char *path);

/* The ids of the games inside the binary; NULL past the last one. */
const char *folder_shipped_id(size_t index);
/* Leaves `folder` empty when it refuses. */
bool folder_read_shipped(const char *id, struct game_folder *folder, struct refusal *why);

/* For whoever fills a folder: name it, add each file that is the rules or has a content type, and
 * close it. A refusal's message begins with "ID/PATH". */
bool folder_name(struct game_folder *folder, const char *name, struct refusal *why);
/* Takes `bytes`. */
bool folder_add(struct game_folder *folder, const char *path, struct buffer bytes,
                struct refusal *why);
bool folder_close(struct game_folder *folder, struct refusal *why);

#endif
