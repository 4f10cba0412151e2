/* Compresses the body of an answer. */
#ifndef BASE_GZIP_H
#define BASE_GZIP_H

#include "base/buffer.h"

#include <stdbool.h>

/* A small text's tables are quicker to set up. */
enum gzip_size { GZIP_SMALL_TEXT, GZIP_LARGE_TEXT };

/* False, with `body` as it was, if zlib fails. */
bool gzip_in_place(struct buffer *body, enum gzip_size size);

#endif
