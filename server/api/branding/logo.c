#include "api/branding/logo.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_MEBIBYTES = 2, PREPARED_SIDE = 512 };

static bool read_open_file(int descriptor, struct buffer *out, struct refusal *why) {
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return refuse(why, "bad_image", NULL, "cannot be read: %s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return refuse(why, "bad_image", NULL, "is not a file");
    if (status.st_size > MAX_MEBIBYTES << 20)
        return refuse(why, "bad_image", NULL, "is larger than %d MB", MAX_MEBIBYTES);
    size_t size = (size_t)status.st_size;
    ssize_t length = read(descriptor, buffer_reserve(out, size), size);
    if (length < 0)
        return refuse(why, "bad_image", NULL, "cannot be read: %s", strerror(errno));
    out->length = (size_t)length;
    return true;
}

bool logo_read(const char *path, struct buffer *png, struct refusal *why) {
    if (!path[0])
        return true;
    struct refusal fault;
    struct image image = {0};
    /* A named pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    bool is_sound = read_open_file(descriptor, png, &fault) && image_read_png(png, &image, &fault);
    if (descriptor >= 0)
        close(descriptor);
    free(image.pixels);
    if (is_sound)
        return true;
    buffer_free(png);
    return refuse(why, "bad_setting", NULL, "site-logo %.120s %s", path, fault.message);
}

/* Dark ink on nothing, as a logo that was made for paper is. */
static bool needs_light_ground(const struct image *logo) {
    enum { DARK_BELOW = 70 };
    double count = (double)logo->width * logo->height, ink = 0, dark_ink = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        struct pixel pixel = logo->pixels[i];
        bool is_dark = 0.3 * pixel.red + 0.59 * pixel.green + 0.11 * pixel.blue < DARK_BELOW;
        ink += pixel.alpha / 255.0;
        dark_ink += is_dark ? pixel.alpha / 255.0 : 0;
    }
    return ink < 0.75 * count && dark_ink > 0.6 * ink;
}

struct image logo_prepare(const struct buffer *png) {
    struct image given;
    struct refusal why;
    if (!image_read_png(png, &given, &why))
        abort();
    bool on_white = needs_light_ground(&given);
    struct box box = image_fit(&given, (struct box){0, 0, PREPARED_SIDE, PREPARED_SIDE});
    box.x = box.y = on_white ? (box.width < box.height ? box.width : box.height) / 6 : 0;
    struct image logo = image_create(box.width + 2 * box.x, box.height + 2 * box.y,
                                     (struct pixel){255, 255, 255, on_white ? 255 : 0});
    image_draw(&logo, &given, box, 0);
    free(given.pixels);
    return logo;
}
