#include "api/site.h"

#include "api/site_files.h"
#include "base/alloc.h"
#include "base/embedded.h"
#include "base/json_write.h"

#include <stdlib.h>

#define NO_STORE "Cache-Control: no-store\r\n"

enum { MAX_READ_ARGUMENTS = 16 };

struct site {
    struct site_ports ports;
    struct api *api;
    struct site_files *files;
};

struct site *site_create(const char *client_folder, const struct site_ports *ports,
                         struct api *api) {
    struct site *site = alloc_zeroed(1, sizeof *site);
    site->ports = *ports;
    site->api = api;
    site->files = site_files_create(client_folder, ports->http, ports->lasting_http, ports->jobs,
                                    ports->branding);
    return site;
}

void site_destroy(struct site *site) {
    site_files_destroy(site->files);
    free(site);
}

/* Frees `body`. */
static void answer(const struct site *site, request_id id, struct http_response response,
                   struct buffer *body) {
    response.body = body->data;
    response.body_length = body->length;
    site->ports.http.respond(site->ports.http.self, id, &response);
    buffer_free(body);
}

static void answer_error(const struct site *site, request_id id, int status, const char *headers,
                         const char *code, const char *message) {
    struct buffer body = {0};
    json_write_object(&body, NULL);
    json_write_object(&body, "error");
    json_write_text(&body, "code", code);
    json_write_text(&body, "message", message);
    json_end_object(&body);
    json_end_object(&body);
    answer(site, id,
           (struct http_response){
               .status = status, .content_type = "application/json", .headers = headers},
           &body);
}

static void answer_health(void *self, request_id id) {
    const struct site *site = self;
    if (site->ports.store.failing(site->ports.store.self)) {
        answer_error(site, id, 503, NO_STORE, "storage_failing",
                     "The database cannot be written: see the log");
        return;
    }
    struct buffer body = {0};
    json_write_object(&body, NULL);
    json_write_text(&body, "status", "ok");
    json_write_text(&body, "build", embedded_build);
    json_end_object(&body);
    answer(site, id,
           (struct http_response){
               .status = 200, .content_type = "application/json", .headers = NO_STORE},
           &body);
}

static void answer_metrics(void *self, request_id id) {
    const struct site *site = self;
    struct buffer body = {0};
    site->ports.write_metrics(site->ports.self, &body);
    answer(site, id,
           (struct http_response){.status = 200,
                                  .content_type = "text/plain; version=0.0.4; charset=utf-8",
                                  .headers = NO_STORE},
           &body);
}

static void ask_for_upgrade(void *site, request_id id) {
    answer_error(site, id, 426, "Upgrade: websocket\r\n", "upgrade_required",
                 "This path is a WebSocket: a proxy must pass on Upgrade and Connection");
}

const struct site_path site_paths[] = {
    {"/healthz", answer_health}, {"/metrics", answer_metrics}, {"/ws", ask_for_upgrade}, {0}};

void site_handle(struct site *site, const struct http_request *request) {
    const struct site_path *known = site_paths;
    while (known->path && strcmp(known->path, request->path) != 0)
        known++;
    /* The page reads its own arguments, to which a mailer may have added any number. */
    bool is_page = strcmp(request->path, "/") == 0 || strcmp(request->path, "/index.html") == 0;
    if (request->argument_count > MAX_READ_ARGUMENTS && !is_page)
        answer_error(site, request->id, 400, NO_STORE, "too_many_arguments",
                     "A query may have 16 arguments");
    else if (strncmp(request->path, "/api/", strlen("/api/")) == 0)
        api_handle(site->api, request);
    else if (strcmp(request->method, "GET") != 0)
        answer_error(site, request->id, 405, "Allow: GET, HEAD\r\n", "bad_method",
                     "Only the routes under /api/ take that method");
    else if (known->path)
        api_guard(site->api, request, (struct guarded){site, known->serve});
    else if (strncmp(request->path, "/games/", strlen("/games/")) == 0)
        api_handle_game_file(site->api, request, request->path + strlen("/games/"));
    else if (!site_files_serve(site->files, request))
        answer_error(site, request->id, 404, NO_STORE, "not_found",
                     "There is nothing at that path");
}
