/* Files that the build puts into the binary (scripts/embed.js), so that it needs none beside it. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

struct buffer;

struct embedded_file {
    const char *path; /* within web-client/: "index.html", "vendor/three.core.js" */
    const char *hash; /* 16 hex digits that change with the contents */
    const char *gzip;
    size_t gzip_length;
    size_t length; /* once inflated */
};

/* The web client, in strcmp order of path: index.html and its bundle under assets/, and source.html
 * with the plain source and the vendor/ files from npm. Under art/ is what scripts/pictures draws.
 */
extern const struct embedded_file embedded_files[];
extern const size_t embedded_file_count;
/* 16 hex digits that change with any file of the web client. */
extern const char embedded_build[];

struct embedded_game_file {
    const char *game, *path; /* "omok", "rules.lua"; NULL after the last one. */
    const char *bytes;
    size_t length;
};

/* The drop-in games under games/, and the one that `nolpan game new` copies. */
extern const struct embedded_game_file embedded_game_files[], embedded_template_files[];

struct embedded_confusable {
    int character;
    const char *prototype; /* What it can be taken for. */
};

/* Unicode's confusables (UTS #39), in order of character. */
extern const struct embedded_confusable embedded_confusables[];
extern const size_t embedded_confusable_count;

extern const char embedded_schema_sql[];
extern const char embedded_openapi_json[];

/* NULL if the web client has no such file. */
const struct embedded_file *embedded_find(const char *path);
/* Appends the file's plain contents. */
void embedded_inflate(const struct embedded_file *file, struct buffer *out);

#endif
