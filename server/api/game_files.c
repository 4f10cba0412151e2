#include "api/game_files.h"

#include "catalog/catalog.h"

#include <stdio.h>
#include <stdlib.h>

/* A view may change under the same rules, so a browser asks each time. A second policy adds to the
 * site's own, so that an SVG which is opened as a page runs no script. */
static void answer(struct call *call, const struct http_port *http, const char *hash,
                   struct http_response response) {
    const char *type = json_text_at(call->notes, "type");
    buffer_printf(&call->headers, "ETag: \"%s\"\r\nCache-Control: private, no-cache\r\n", hash);
    if (strcmp(type, "image/svg+xml") == 0)
        buffer_append_text(&call->headers, "Content-Security-Policy: sandbox\r\n");
    response.status = response.body ? 200 : 304;
    response.content_type = response.body ? type : NULL;
    response.headers = buffer_text(&call->headers);
    http->respond(http->self, call->id, &response);
    call_finish(call);
}

static void release_json(void *value) {
    json_decref(value);
}

static void answer_stored(struct call *call, const json_t *file) {
    json_t *bytes = json_incref(json_object_get(file, "bytes"));
    answer(call, &call->api->ports.http, json_text_at(file, "hash"),
           (struct http_response){.body = json_string_value(bytes),
                                  .body_length = json_string_length(bytes),
                                  .release = release_json,
                                  .keeper = bytes});
}

static void answer_offered(struct call *call, const struct game_file *file) {
    bool is_fresh = strstr(json_text_at(call->notes, "if_none_match"), file->hash);
    answer(call, &call->api->ports.lasting_http, file->hash,
           (struct http_response){.body = is_fresh ? NULL : file->bytes.data,
                                  .body_length = file->bytes.length});
}

static void serve(struct call *call) {
    char id[GAME_ID_SIZE] = "", edition[GAME_EDITION_SIZE] = "";
    int path_start = 0;
    sscanf(call->subject, "%24[a-z0-9_-]/%64[0-9a-f]/%n", id, edition, &path_start);
    char *path =
        path_start ? text_normalised(call->subject + path_start, GAME_FILE_PATH_SIZE) : NULL;
    const char *type = path ? folder_content_type(path) : NULL;
    const struct game_folder *folder = catalog_find(call->api->settings.catalog, id);
    bool is_offered = folder && strcmp(folder->rules.hash, edition) == 0;
    const struct game_file *file = type && is_offered ? folder_find(folder, path) : NULL;
    json_object_set_new(call->notes, "type", json_string(type));
    if (!type) {
        call_fail(call, "not_found", NULL, "no game has such a file");
    } else if (file) {
        answer_offered(call, file);
    } else if (is_offered) {
        call_fail(call, "not_found", NULL, "that edition has no such file");
    } else {
        call_query(call, "find_game_file",
                   json_pack("{ss ss ss ss}", "game", id, "edition", edition, "path", path,
                             "if_none_match", json_text_at(call->notes, "if_none_match")),
                   answer_stored);
    }
    free(path);
}

const struct route game_file_route = {"GET", "", ACCESS_PUBLIC, serve};
