/* What is in each picture, and how it is drawn. */
#ifndef API_BRANDING_DESIGN_H
#define API_BRANDING_DESIGN_H

#include "api/branding/image.h"

enum { PREVIEW_WIDTH = 1200, PREVIEW_HEIGHT = 600 };

struct embedded_file;

struct design {
    enum ground {
        GROUND_SCENE, /* The logo gets a plate. */
        GROUND_SKY,
        GROUND_CLEAR,
        GROUND_NONE /* The picture is only as large as the logo. */
    } ground;
    int side;                          /* Of a square one. */
    struct box space;                  /* For the logo. */
    const struct embedded_file *scene; /* From scripts/pictures. */
    struct buffer overlay;             /* A drop-in's PNG, laid over the scene. Borrowed. */
};

/* Of an icon, or of the preview of the site, the daily or a game written in C. False if none. */
bool design_find(const char *name, struct design *design);
/* Of a drop-in's preview. It borrows the bytes of `png`. */
struct design design_around(const struct buffer *png);
/* Slow. An empty `logo` stands for Nolpan's. False, with the site's preview drawn in its place, if
 * the overlay cannot be read. */
bool design_draw(const struct design *design, const struct buffer *logo, struct buffer *png,
                 struct refusal *why);

#endif
