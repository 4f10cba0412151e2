#include "api/branding/pictures.h"

#include "api/branding/content_tag.h"
#include "base/alloc.h"
#include "base/embedded.h"
#include "base/log.h"
#include "base/map.h"
#include "catalog/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define FOLDER "pictures/"
/* Apart from the rest, since a drop-in may be called "logo". */
#define DROP_INS "games/"

enum { NAME_SIZE = sizeof DROP_INS + GAME_ID_SIZE };

struct picture {
    struct job job;
    const struct pictures *pictures;
    char name[NAME_SIZE], version[CONTENT_TAG_SIZE];
    struct design design;
    struct buffer png;
    struct buffer waiting; /* Each a struct asker. */
    bool ready;
};

struct asker {
    request_id id;
    bool names_version;
};

struct pictures {
    const struct branding_settings *settings;
    const struct branding_ports *ports;
    char version[CONTENT_TAG_SIZE];
    struct map asked_for; /* By address; only those that exist. */
};

struct pictures *pictures_create(const struct branding_settings *settings,
                                 const struct branding_ports *ports) {
    struct pictures *pictures = alloc_zeroed(1, sizeof *pictures);
    pictures->settings = settings;
    pictures->ports = ports;
    struct buffer sources = {0};
    buffer_append_text(&sources, embedded_build);
    buffer_append(&sources, settings->logo->data, settings->logo->length);
    content_tag(&sources, pictures->version);
    buffer_free(&sources);
    return pictures;
}

static void destroy_picture(void *value) {
    struct picture *picture = value;
    buffer_free(&picture->png);
    free(picture);
}

void pictures_destroy(struct pictures *pictures) {
    map_free(&pictures->asked_for, destroy_picture);
    free(pictures);
}

/* A drop-in's own. Under `members-only`, strangers are not told which games there are. */
static const struct game_file *find_overlay(const struct pictures *pictures, const char *game) {
    const struct game_folder *folder =
        pictures->settings->members_only ? NULL : catalog_find(pictures->settings->catalog, game);
    for (size_t i = 0; folder && i < folder->file_count; i++)
        if (strcasecmp(folder->files[i].path, "preview.png") == 0 && folder->files[i].bytes.length)
            return &folder->files[i];
    return NULL;
}

/* Fills in what follows from its name. False if there is no such picture. */
static bool describe(const struct pictures *pictures, struct picture *picture) {
    picture->pictures = pictures;
    memcpy(picture->version, pictures->version, CONTENT_TAG_SIZE);
    if (strncmp(picture->name, DROP_INS, strlen(DROP_INS)) != 0)
        return design_find(picture->name, &picture->design);
    const struct game_file *file = find_overlay(pictures, picture->name + strlen(DROP_INS));
    if (!file)
        return false;
    memcpy(picture->version, file->hash, CONTENT_TAG_SIZE / 2);
    picture->design = design_around(&file->bytes);
    return true;
}

static void write_address(const char *name, const char *version, struct buffer *out) {
    buffer_printf(out, FOLDER "%s.png?v=%s", name, version);
}

void pictures_write_address(const struct pictures *pictures, const char *name, struct buffer *out) {
    write_address(name, pictures->version, out);
}

void pictures_write_preview_address(const struct pictures *pictures, const char *game, bool daily,
                                    struct buffer *out) {
    const struct game *offered = registry_find_game(pictures->settings->games, game);
    struct picture picture = {0};
    if (offered)
        snprintf(picture.name, sizeof picture.name, "%s%s", offered->edition ? DROP_INS : "",
                 daily ? "daily" : offered->id);
    if (describe(pictures, &picture))
        write_address(picture.name, picture.version, out);
    else
        pictures_write_address(pictures, "site", out);
}

static void draw(struct job *job, const atomic_bool *stopping) {
    (void)stopping;
    struct picture *picture = CONTAINER_OF(job, struct picture, job);
    struct refusal why;
    if (!design_draw(&picture->design, picture->pictures->settings->logo, &picture->png, &why))
        log_error("%s/preview.png %s", picture->name + strlen(DROP_INS), why.message);
}

static void answer(const struct picture *picture, struct asker asker, bool fresh) {
    const struct http_port *http = &picture->pictures->ports->lasting_http;
    char headers[192];
    /* A chat's own page may show it from here. */
    snprintf(headers, sizeof headers,
             "ETag: \"%s\"\r\nCache-Control: %s\r\nCross-Origin-Resource-Policy: cross-origin\r\n",
             picture->version,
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
    const char *version = picture->version;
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

/* The one that is kept for what `described` says. */
static struct picture *keep(struct pictures *pictures, const struct picture *described) {
    struct buffer address = {0};
    write_address(described->name, described->version, &address);
    struct picture *picture = map_get(&pictures->asked_for, address.data, address.length);
    if (!picture) {
        picture = alloc_zeroed(1, sizeof *picture);
        *picture = *described;
        map_add(&pictures->asked_for, address.data, address.length, picture);
    }
    buffer_free(&address);
    return picture;
}

bool pictures_serve(struct pictures *pictures, const struct http_request *request) {
    if (strncmp(request->path, "/" FOLDER, strlen("/" FOLDER)) != 0)
        return false;
    const char *file = request->path + strlen("/" FOLDER);
    size_t length = strcspn(file, ".");
    struct picture picture = {0};
    if (length >= sizeof picture.name || strcmp(file + length, ".png") != 0)
        return false;
    memcpy(picture.name, file, length);
    if (!describe(pictures, &picture))
        return false;
    serve(keep(pictures, &picture), request);
    return true;
}
