#include "base/embedded.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

static int compare_path(const void *path, const void *file) {
    return strcmp(path, ((const struct embedded_file *)file)->path);
}

const struct embedded_file *embedded_find(const char *path) {
    return bsearch(path, embedded_files, embedded_file_count, sizeof *embedded_files, compare_path);
}

void embedded_inflate(const struct embedded_file *file, struct buffer *out) {
    z_stream stream = {
        .next_in = (const Bytef *)file->gzip,
        .avail_in = (uInt)file->gzip_length,
        .next_out = (Bytef *)buffer_reserve(out, file->length),
        .avail_out = (uInt)file->length,
    };
    /* The build wrote these bytes, so only a lack of memory can fail. */
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK ||
        inflate(&stream, Z_FINISH) != Z_STREAM_END)
        abort();
    inflateEnd(&stream);
    out->length += file->length;
}
