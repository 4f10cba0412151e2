#include "api/branding/pictures.h"

#include "api/branding/content_tag.h"
#include "api/branding/logo.h"
#include "base/alloc.h"
#include "base/embedded.h"

#include <stdio.h>
#include <stdlib.h>

#define FOLDER "pictures/"

static const struct pixel SKY = {0x12, 0x17, 0x35, 255}, RIM = {0x5d, 0x69, 0xad, 255};

struct design {
    const char *name;
    enum ground {
        GROUND_SCENE, /* art/NAME.png, from scripts/pictures; the logo gets a plate. */
        GROUND_SKY,
        GROUND_CLEAR,
        GROUND_NONE /* The picture is only as large as the logo. */
    } ground;
    int side;         /* Of a square one. */
    struct box space; /* For the logo. */
};

#define GAME_PREVIEW(name)                                                                         \
    {                                                                                              \
        name, GROUND_SCENE, 0, {                                                                   \
            320, 50, 150, 110                                                                      \
        }                                                                                          \
    }

static const struct design designs[] = {
    {"site", GROUND_SCENE, 0, {490, 200, 220, 200}},
    GAME_PREVIEW("minesweeper"),
    GAME_PREVIEW("daily"),
    GAME_PREVIEW("auction"),
    GAME_PREVIEW("snake"),
    GAME_PREVIEW("pingpong"),
    {"logo", GROUND_NONE, 0, {0, 0, 384, 192}},
    {"favicon", GROUND_CLEAR, 64, {0, 0, 64, 64}},
    {"icon-192", GROUND_CLEAR, 192, {0, 0, 192, 192}},
    {"icon-512", GROUND_CLEAR, 512, {0, 0, 512, 512}},
    /* A launcher may cut away all but a circle of 80% of the side. */
    {"icon-maskable", GROUND_SKY, 512, {112, 112, 288, 288}},
    /* iOS turns what is clear black. */
    {"icon-apple", GROUND_SKY, 180, {26, 26, 128, 128}},
};

struct picture {
    struct job job;
    const struct pictures *pictures;
    const struct design *design;
    struct buffer png;
    struct buffer waiting; /* Each a struct asker. */
    bool ready;
};

struct asker {
    request_id id;
    bool names_version;
};

struct pictures {
    const struct buffer *logo;
    const struct branding_ports *ports;
    char version[CONTENT_TAG_SIZE];
    struct picture list[COUNT_OF(designs)];
};

struct pictures *pictures_create(const struct buffer *logo, const struct branding_ports *ports) {
    struct pictures *pictures = alloc_zeroed(1, sizeof *pictures);
    pictures->logo = logo;
    pictures->ports = ports;
    struct buffer sources = {0};
    buffer_append_text(&sources, embedded_build);
    buffer_append(&sources, logo->data, logo->length);
    content_tag(&sources, pictures->version);
    buffer_free(&sources);
    for (size_t i = 0; i < COUNT_OF(designs); i++)
        pictures->list[i] = (struct picture){.pictures = pictures, .design = &designs[i]};
    return pictures;
}

void pictures_destroy(struct pictures *pictures) {
    for (size_t i = 0; i < COUNT_OF(designs); i++)
        buffer_free(&pictures->list[i].png);
    free(pictures);
}

void pictures_write_address(const struct pictures *pictures, const char *name, struct buffer *out) {
    const struct design *design = &designs[0];
    for (size_t i = 0; i < COUNT_OF(designs); i++)
        if (strcmp(name, designs[i].name) == 0)
            design = &designs[i];
    buffer_printf(out, FOLDER "%s.png?v=%s", design->name, pictures->version);
}

static struct image read_art(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "art/%s.png", name);
    struct buffer png = {0};
    embedded_inflate(embedded_find(path), &png);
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

static struct image make_ground(const struct design *design, struct box logo) {
    if (design->ground == GROUND_NONE)
        return image_create(logo.width, logo.height, (struct pixel){0});
    if (design->ground != GROUND_SCENE)
        return image_create(design->side, design->side,
                            design->ground == GROUND_SKY ? SKY : (struct pixel){0});
    struct image scene = read_art(design->name);
    draw_plate(&scene, logo, 20, RIM);
    draw_plate(&scene, logo, 16, SKY);
    return scene;
}

static void draw(struct job *job, const atomic_bool *stopping) {
    (void)stopping;
    struct picture *picture = CONTAINER_OF(job, struct picture, job);
    const struct buffer *own = picture->pictures->logo;
    struct image logo = own->length ? logo_prepare(own) : read_art("logo");
    struct box box = image_fit(&logo, picture->design->space);
    if (picture->design->ground == GROUND_NONE)
        box.x = box.y = 0;
    struct image image = make_ground(picture->design, box);
    image_draw(&image, &logo, box, (box.width < box.height ? box.width : box.height) / 8);
    image_write_png(&image, &picture->png);
    free(image.pixels);
    free(logo.pixels);
}

static void answer(const struct picture *picture, struct asker asker, bool fresh) {
    const struct http_port *http = &picture->pictures->ports->lasting_http;
    char headers[192];
    /* A chat's own page may show it from here. */
    snprintf(headers, sizeof headers,
             "ETag: \"%s\"\r\nCache-Control: %s\r\nCross-Origin-Resource-Policy: cross-origin\r\n",
             picture->pictures->version,
             asker.names_version ? "public, max-age=31536000, immutable" : "no-cache");
    struct http_response response = {.status = 304, .headers = headers};
    if (!fresh)
        response = (struct http_response){.status = 200,
                                          .content_type = "image/png",
                                          .headers = headers,
                                          .body = picture->png.data,
                                          .body_length = picture->png.length};
    http->respond(http->self, asker.id, &response);
}

static void answer_waiting(struct job *job, bool ran) {
    struct picture *picture = CONTAINER_OF(job, struct picture, job);
    const struct http_port *http = &picture->pictures->ports->http;
    picture->ready = ran;
    for (size_t at = 0; at < picture->waiting.length; at += sizeof(struct asker)) {
        struct asker asker;
        memcpy(&asker, picture->waiting.data + at, sizeof asker);
        if (ran)
            answer(picture, asker, false);
        else
            http->respond(http->self, asker.id, &(struct http_response){.status = 503});
    }
    buffer_free(&picture->waiting);
}

static void serve(struct picture *picture, const struct http_request *request) {
    const char *version = picture->pictures->version;
    struct asker asker = {request->id, request->argument_count == 1 &&
                                           strcmp(request->arguments[0].value, version) == 0};
    bool fresh = strstr(request->if_none_match, version) != NULL;
    if (fresh || picture->ready) {
        answer(picture, asker, fresh);
        return;
    }
    bool is_first = picture->waiting.length == 0;
    buffer_append(&picture->waiting, &asker, sizeof asker);
    if (!is_first)
        return;
    const struct job_port *jobs = &picture->pictures->ports->jobs;
    picture->job = (struct job){draw, answer_waiting};
    if (!jobs->submit(jobs->self, JOB_REPLAY, (struct payer){0}, &picture->job))
        answer_waiting(&picture->job, false);
}

bool pictures_serve(struct pictures *pictures, const struct http_request *request) {
    if (strncmp(request->path, "/" FOLDER, strlen("/" FOLDER)) != 0)
        return false;
    const char *file = request->path + strlen("/" FOLDER);
    for (size_t i = 0; i < COUNT_OF(designs); i++) {
        size_t length = strlen(designs[i].name);
        if (strncmp(file, designs[i].name, length) == 0 && strcmp(file + length, ".png") == 0) {
            serve(&pictures->list[i], request);
            return true;
        }
    }
    return false;
}
