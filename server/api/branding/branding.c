#include "api/branding/branding.h"

#include "api/branding/content_tag.h"
#include "api/branding/page.h"
#include "api/branding/visits.h"
#include "base/alloc.h"
#include "base/embedded.h"
#include "base/gzip.h"

#include <stdio.h>
#include <stdlib.h>

struct branding {
    struct branding_settings settings;
    struct branding_ports ports;
    struct pictures *pictures;
    struct visits *visits;
    struct buffer page, manifest;
};

static void answer_text(const struct branding *branding, const struct text_request *request,
                        const char *content_type, const struct buffer *text) {
    char hash[CONTENT_TAG_SIZE], tag[CONTENT_TAG_SIZE + sizeof "\"-gzip\""], headers[160];
    content_tag(text, hash);
    snprintf(tag, sizeof tag, "\"%s%s\"", hash, request->accepts_gzip ? "-gzip" : "");
    bool fresh = strstr(request->if_none_match, tag) || strcmp(request->if_none_match, "*") == 0;
    bool packs = request->accepts_gzip && !fresh;
    snprintf(headers, sizeof headers,
             "ETag: %s\r\nCache-Control: no-cache\r\nVary: Accept-Encoding\r\n%s", tag,
             packs ? "Content-Encoding: gzip\r\n" : "");
    struct buffer body = {0};
    if (!fresh)
        buffer_append(&body, text->data, text->length);
    /* The texts are a few kB, so the loop can afford it. */
    if (packs && !gzip_in_place(&body, GZIP_SMALL_TEXT))
        abort();
    struct http_response response = {.status = 304, .headers = headers};
    if (!fresh)
        response = (struct http_response){.status = 200,
                                          .content_type = content_type,
                                          .headers = headers,
                                          .body = body.data,
                                          .body_length = body.length,
                                          .release = free,
                                          .keeper = body.data};
    branding->ports.lasting_http.respond(branding->ports.lasting_http.self, request->id, &response);
}

static void answer_visit(void *context, const struct visit *visit, const json_t *facts) {
    struct branding *branding = context;
    const char *site_name = branding->settings.site_name;
    struct preview preview =
        preview_describe(branding->settings.games, &visit->link, facts, site_name);
    struct buffer page = {0};
    page_write(buffer_text(&branding->page), &preview, visit->home, site_name, branding->pictures,
               &page);
    answer_text(branding, &visit->request, "text/html; charset=utf-8", &page);
    buffer_free(&page);
    preview_free(&preview);
}

struct branding *branding_create(const struct branding_settings *settings,
                                 const struct branding_ports *ports) {
    struct branding *branding = alloc_zeroed(1, sizeof *branding);
    branding->settings = *settings;
    branding->ports = *ports;
    branding->pictures = pictures_create(&branding->settings, &branding->ports);
    branding->visits = visits_create(&branding->settings, &branding->ports, answer_visit, branding);
    embedded_inflate(embedded_find("index.html"), &branding->page);
    branding_fill_page(branding, &branding->page);
    page_write_manifest(settings->site_name, branding->pictures, &branding->manifest);
    return branding;
}

void branding_destroy(struct branding *branding) {
    visits_destroy(branding->visits);
    pictures_destroy(branding->pictures);
    buffer_free(&branding->page);
    buffer_free(&branding->manifest);
    free(branding);
}

void branding_fill_page(const struct branding *branding, struct buffer *page) {
    page_fill(&branding->settings, branding->pictures, page);
}

int64_t branding_turn(struct branding *branding) {
    return visits_turn(branding->visits);
}

static bool is_plain_host(const char *host) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:[]";
    return host[0] && !host[strspn(host, letters)];
}

static void write_home(const struct branding_settings *settings, const struct http_request *request,
                       char *home, size_t size) {
    if (settings->public_url[0] || !is_plain_host(request->host) ||
        snprintf(home, size, "%s://%s%s", request->secure ? "https" : "http", request->host,
                 settings->base_path) >= (int)size)
        text_copy(home, size, settings->public_url);
}

bool branding_serve(struct branding *branding, const struct http_request *request) {
    bool is_manifest = strcmp(request->path, "/manifest.webmanifest") == 0;
    if (!is_manifest && strcmp(request->path, "/") != 0 &&
        strcmp(request->path, "/index.html") != 0)
        return pictures_serve(branding->pictures, request);
    struct visit visit = {.request = {.id = request->id, .accepts_gzip = request->accepts_gzip}};
    snprintf(visit.request.if_none_match, sizeof visit.request.if_none_match, "%s",
             request->if_none_match);
    if (is_manifest) {
        answer_text(branding, &visit.request, "application/manifest+json", &branding->manifest);
        return true;
    }
    visit.link = link_read(branding->settings.games, request);
    if (branding->settings.members_only && visit.link.kind != LINK_INVITE &&
        visit.link.kind != LINK_ROOM)
        visit.link = (struct link){.kind = LINK_HOME};
    write_home(&branding->settings, request, visit.home, sizeof visit.home);
    visits_look_up(branding->visits, &visit, request);
    return true;
}
