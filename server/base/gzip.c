#include "base/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

bool gzip_in_place(struct buffer *body, enum gzip_size size) {
    enum { WITH_GZIP_HEADER = 16 };
    int window_bits = size == GZIP_SMALL_TEXT ? 12 : MAX_WBITS;
    int memory_level = size == GZIP_SMALL_TEXT ? 4 : MAX_MEM_LEVEL;
    z_stream stream = {.next_in = (const Bytef *)body->data, .avail_in = (uInt)body->length};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits + WITH_GZIP_HEADER,
                     memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    struct buffer packed = {0};
    stream.avail_out = (uInt)deflateBound(&stream, body->length);
    stream.next_out = (Bytef *)buffer_reserve(&packed, stream.avail_out);
    bool done = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    packed.length = stream.total_out;
    deflateEnd(&stream);
    buffer_free(done ? body : &packed);
    if (done)
        *body = packed;
    return done;
}
