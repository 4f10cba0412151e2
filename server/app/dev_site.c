#include "app/dev_site.h"

#include "base/embedded.h"
#include "base/json_write.h"
#include "games/dropin/folder.h"

#include <assert.h>
#include <stdlib.h>

/* The client's source is also under this and the build's name, where a browser need not ask for it
 * twice. Each save reloads a hundred modules in every frame. */
#define SOURCE "dev-source/"

/* The site's own page, with another script. */
static void write_page(const char *script, struct buffer *out) {
    static const char usual[] = "src/main.js";
    struct buffer page = {0};
    embedded_inflate(embedded_find("source.html"), &page);
    const char *place = strstr(buffer_text(&page), usual);
    assert(place);
    buffer_append(out, page.data, (size_t)(place - page.data));
    buffer_printf(out, SOURCE "%s/%s%s", embedded_build, script, place + strlen(usual));
    buffer_free(&page);
}

static const struct embedded_file *find_source(const char *path) {
    if (strncmp(path + 1, SOURCE, strlen(SOURCE)) != 0)
        return NULL;
    const char *after_build = strchr(path + 1 + strlen(SOURCE), '/');
    return after_build && folder_content_type(after_build) ? embedded_find(after_build + 1) : NULL;
}

static void write_news(const struct dev_site *site, const struct http_request *request,
                       struct buffer *out) {
    const char *after = http_argument(request, "after");
    json_write_object(out, NULL);
    json_write_text(out, "run", site->run);
    dev_watch_write(site->watch, out);
    dev_log_write(site->log, after ? strtoll(after, NULL, 10) : 0, out);
    json_end_object(out);
}

bool dev_site_handle(const struct dev_site *site, const struct http_request *request) {
    /* Another site's name may be made to lead to this machine. */
    if (!request->is_local || strcmp(request->method, "GET") != 0)
        return false;
    struct http_response response = {.status = 200,
                                     .content_type = "text/html; charset=utf-8",
                                     .headers = "Cache-Control: no-store\r\n"};
    struct buffer body = {0};
    const struct embedded_file *source = find_source(request->path);
    if (source) {
        response.content_type = folder_content_type(source->path);
        response.headers = "Cache-Control: max-age=31536000, immutable\r\n";
        embedded_inflate(source, &body);
    } else if (strcmp(request->path, "/dev") == 0) {
        write_page("src/dev/page.js", &body);
    } else if (strcmp(request->path, "/dev/") == 0) {
        response = (struct http_response){.status = 302, .headers = "Location: /dev\r\n"};
    } else if (strcmp(request->path, "/dev-seat") == 0) {
        write_page("src/dev/seat.js", &body);
    } else if (strcmp(request->path, "/dev-news") == 0) {
        response.content_type = "application/json";
        write_news(site, request, &body);
    } else {
        return false;
    }
    response.body = body.data;
    response.body_length = body.length;
    site->http.respond(site->http.self, request->id, &response);
    buffer_free(&body);
    return true;
}
