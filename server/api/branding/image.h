/* Pictures in memory, and PNG. All of it is slow: for the start, or a worker. */
#ifndef API_BRANDING_IMAGE_H
#define API_BRANDING_IMAGE_H

#include "base/refusal.h"

enum { IMAGE_MAX_SIDE = 2048 };

struct pixel {
    uint8_t red, green, blue, alpha;
};

/* Row by row from the top. Free `pixels`. */
struct image {
    int width, height;
    struct pixel *pixels;
};

struct box {
    int x, y, width, height;
};

struct image image_create(int width, int height, struct pixel fill);
/* A refusal's message goes on from a file's name. */
bool image_read_png(const struct buffer *png, struct image *image, struct refusal *why);
void image_write_png(const struct image *image, struct buffer *out);

/* The largest box of the image's shape in the middle of `space`. */
struct box image_fit(const struct image *image, struct box space);
/* Lays `top` over `box`, which is within `image`, with corners rounded by `radius`. */
void image_draw(struct image *image, const struct image *top, struct box box, int radius);

#endif
