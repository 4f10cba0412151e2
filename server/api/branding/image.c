#include "api/branding/image.h"

#include "base/alloc.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

static size_t count_pixels(const struct image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static struct pixel *pixel_at(const struct image *image, int x, int y) {
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

struct image image_create(int width, int height, struct pixel fill) {
    struct image image = {width, height, NULL};
    image.pixels = alloc_resized(NULL, count_pixels(&image), sizeof *image.pixels);
    for (size_t i = 0; i < count_pixels(&image); i++)
        image.pixels[i] = fill;
    return image;
}

bool image_read_png(const struct buffer *png, struct image *image, struct refusal *why) {
    png_image file = {.version = PNG_IMAGE_VERSION};
    if (png_sig_cmp((png_const_bytep)png->data, 0, png->length) != 0)
        return refuse(why, "bad_image", NULL, "is not a PNG picture: save it as one");
    if (!png_image_begin_read_from_memory(&file, png->data, png->length))
        return refuse(why, "bad_image", NULL, "is a damaged PNG picture (%s)", file.message);
    if (file.width > IMAGE_MAX_SIDE || file.height > IMAGE_MAX_SIDE) {
        png_image_free(&file);
        return refuse(why, "bad_image", NULL, "is %u×%u pixels, and may be at most %d×%d",
                      file.width, file.height, IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
    }
    file.format = PNG_FORMAT_RGBA;
    /* As browsers take them; libpng would take 16 bits for linear light. */
    file.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    *image = image_create((int)file.width, (int)file.height, (struct pixel){0});
    if (png_image_finish_read(&file, NULL, image->pixels, 0, NULL))
        return true;
    free(image->pixels);
    *image = (struct image){0};
    return refuse(why, "bad_image", NULL, "is a damaged PNG picture (%s)", file.message);
}

void image_write_png(const struct image *image, struct buffer *out) {
    png_image file = {.version = PNG_IMAGE_VERSION,
                      .width = (png_uint_32)image->width,
                      .height = (png_uint_32)image->height,
                      .format = PNG_FORMAT_RGBA};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(file);
    void *bytes = alloc_resized(NULL, length, 1);
    /* With room for the largest outcome, only a lack of memory can fail. */
    if (!png_image_write_to_memory(&file, bytes, &length, 0, image->pixels, 0, NULL))
        abort();
    buffer_append(out, bytes, length);
    free(bytes);
}

struct box image_fit(const struct image *image, struct box space) {
    double scale = fmin((double)space.width / image->width, (double)space.height / image->height);
    int width = (int)fmax(1, round(image->width * scale));
    int height = (int)fmax(1, round(image->height * scale));
    return (struct box){space.x + (space.width - width) / 2, space.y + (space.height - height) / 2,
                        width, height};
}

/* Colours are multiplied by `alpha`, which runs to 1, so that what is unseen tints nothing. */
struct paint {
    double red, green, blue, alpha;
};

static void mix_in(struct paint *paint, struct pixel pixel, double weight) {
    double alpha = weight * pixel.alpha / 255;
    paint->red += alpha * pixel.red;
    paint->green += alpha * pixel.green;
    paint->blue += alpha * pixel.blue;
    paint->alpha += alpha;
}

/* The stretch of a source's row or column that one pixel stands for: at least a pixel long, so that
 * an enlargement is smooth. */
struct stretch {
    double from, to;
};

static struct stretch stretch_of(int index, int count, int source_count) {
    double scale = (double)source_count / count;
    double middle = (index + 0.5) * scale, reach = fmax(scale, 1) / 2;
    return (struct stretch){fmax(middle - reach, 0), fmin(middle + reach, source_count)};
}

static double share_of(struct stretch stretch, int index) {
    return (fmin(stretch.to, index + 1) - fmax(stretch.from, index)) / (stretch.to - stretch.from);
}

/* How much of a pixel is inside the box, once its corners are round. */
static double coverage(struct box box, int radius, int x, int y) {
    double across = fabs(x + 0.5 - box.width / 2.0) - (box.width / 2.0 - radius);
    double down = fabs(y + 0.5 - box.height / 2.0) - (box.height / 2.0 - radius);
    return across > 0 && down > 0 ? fmax(0, fmin(1, radius + 0.5 - hypot(across, down))) : 1;
}

static void lay_over(struct pixel *pixel, struct paint paint) {
    mix_in(&paint, *pixel, 1 - paint.alpha);
    if (paint.alpha > 0.001)
        *pixel = (struct pixel){
            (uint8_t)lround(paint.red / paint.alpha), (uint8_t)lround(paint.green / paint.alpha),
            (uint8_t)lround(paint.blue / paint.alpha), (uint8_t)lround(paint.alpha * 255)};
}

void image_draw(struct image *image, const struct image *top, struct box box, int radius) {
    for (int y = 0; y < box.height; y++) {
        struct stretch rows = stretch_of(y, box.height, top->height);
        for (int x = 0; x < box.width; x++) {
            struct stretch columns = stretch_of(x, box.width, top->width);
            double covered = coverage(box, radius, x, y);
            struct paint paint = {0};
            for (int row = (int)rows.from; row < rows.to; row++) {
                double weight = covered * share_of(rows, row);
                for (int column = (int)columns.from; column < columns.to; column++)
                    mix_in(&paint, *pixel_at(top, column, row), weight * share_of(columns, column));
            }
            lay_over(pixel_at(image, box.x + x, box.y + y), paint);
        }
    }
}
