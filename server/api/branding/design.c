#include "api/branding/design.h"

#include "api/branding/logo.h"
#include "base/alloc.h"
#include "base/embedded.h"

#include <stdio.h>
#include <stdlib.h>

static const struct pixel SKY = {0x12, 0x17, 0x35, 255}, RIM = {0x5d, 0x69, 0xad, 255};
static const struct box SITE_LOGO = {490, 200, 220, 200}, GAME_LOGO = {320, 50, 150, 110};

static const struct {
    const char *name;
    enum ground ground;
    int side;
    struct box space;
} icons[] = {
    {"logo", GROUND_NONE, 0, {0, 0, 384, 192}},
    {"favicon", GROUND_CLEAR, 64, {0, 0, 64, 64}},
    {"icon-192", GROUND_CLEAR, 192, {0, 0, 192, 192}},
    {"icon-512", GROUND_CLEAR, 512, {0, 0, 512, 512}},
    /* A launcher may cut away all but a circle of 80% of the side. */
    {"icon-maskable", GROUND_SKY, 512, {112, 112, 288, 288}},
    /* iOS turns what is clear black. */
    {"icon-apple", GROUND_SKY, 180, {26, 26, 128, 128}},
};

bool design_find(const char *name, struct design *design) {
    for (size_t i = 0; i < COUNT_OF(icons); i++) {
        if (strcmp(name, icons[i].name) == 0) {
            *design = (struct design){
                .ground = icons[i].ground, .side = icons[i].side, .space = icons[i].space};
            return true;
        }
    }
    char path[96];
    snprintf(path, sizeof path, "art/scenes/%s.png", name);
    *design = (struct design){.space = strcmp(name, "site") == 0 ? SITE_LOGO : GAME_LOGO,
                              .scene = embedded_find(path)};
    return design->scene != NULL;
}

struct design design_around(const struct buffer *png) {
    return (struct design){
        .space = GAME_LOGO, .scene = embedded_find("art/sky.png"), .overlay = *png};
}

static struct image read_art(const struct embedded_file *file) {
    struct buffer png = {0};
    embedded_inflate(file, &png);
    struct image image;
    struct refusal why;
    if (!image_read_png(&png, &image, &why))
        abort();
    buffer_free(&png);
    return image;
}

static void draw_plate(struct image *image, struct box box, int margin, struct pixel color) {
    struct box plate = {box.x - margin, box.y - margin, box.width + 2 * margin,
                        box.height + 2 * margin};
    image_draw(image, &(struct image){1, 1, &color}, plate, margin + 10);
}

static struct image make_ground(const struct design *design, const struct image *overlay,
                                struct box logo) {
    if (design->ground == GROUND_NONE)
        return image_create(logo.width, logo.height, (struct pixel){0});
    if (design->ground != GROUND_SCENE)
        return image_create(design->side, design->side,
                            design->ground == GROUND_SKY ? SKY : (struct pixel){0});
    struct image scene = read_art(design->scene);
    if (overlay->pixels)
        image_draw(&scene, overlay,
                   image_fit(overlay, (struct box){0, 0, PREVIEW_WIDTH, PREVIEW_HEIGHT}), 0);
    draw_plate(&scene, logo, 20, RIM);
    draw_plate(&scene, logo, 16, SKY);
    return scene;
}

bool design_draw(const struct design *design, const struct buffer *logo, struct buffer *png,
                 struct refusal *why) {
    struct design drawn = *design;
    struct image overlay = {0};
    bool is_whole = !design->overlay.length || image_read_png(&design->overlay, &overlay, why);
    if (!is_whole)
        design_find("site", &drawn);
    struct image mark = logo->length ? logo_prepare(logo) : read_art(embedded_find("art/logo.png"));
    struct box box = image_fit(&mark, drawn.space);
    if (drawn.ground == GROUND_NONE)
        box.x = box.y = 0;
    struct image image = make_ground(&drawn, &overlay, box);
    image_draw(&image, &mark, box, (box.width < box.height ? box.width : box.height) / 8);
    image_write_png(&image, png);
    free(image.pixels);
    free(mark.pixels);
    free(overlay.pixels);
    return is_whole;
}
