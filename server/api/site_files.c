#include "api/site_files.h"

#include "base/alloc.h"
#include "base/buffer.h"
#include "base/embedded.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_FILE_MAX_BYTES = 16 << 20 };

/* Made once a client wants it without gzip; by a worker, since the largest takes 10 ms. */
struct plain_file {
    struct job job;
    struct site_files *files;
    const struct embedded_file *file;
    struct buffer contents;
    struct buffer waiting; /* Ids of requests. */
    bool ready;
};

struct site_files {
    const char *folder;
    struct http_port http, lasting_http;
    struct job_port jobs;
    struct branding *branding;
    struct plain_file *plain; /* By index of embedded_files. */
};

struct site_files *site_files_create(const char *folder, struct http_port http,
                                     struct http_port lasting_http, struct job_port jobs,
                                     struct branding *branding) {
    struct site_files *files = alloc_zeroed(1, sizeof *files);
    *files = (struct site_files){
        folder, http,     lasting_http,
        jobs,   branding, alloc_zeroed(embedded_file_count + 1, sizeof *files->plain)};
    return files;
}

void site_files_destroy(struct site_files *files) {
    for (size_t i = 0; i < embedded_file_count; i++)
        buffer_free(&files->plain[i].contents);
    free(files->plain);
    free(files);
}

static const char *content_type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".webmanifest", "application/manifest+json"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".webp", "image/webp"},
                                           {".ico", "image/x-icon"},
                                           {".woff2", "font/woff2"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++)
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

/* Under assets/, a name changes with the contents. For the rest a browser must ask each time. */
static const char *caching_of(const char *path) {
    bool named_by_content = strncmp(path, "assets/", strlen("assets/")) == 0;
    return named_by_content ? "public, max-age=31536000, immutable" : "no-cache";
}

static void answer_embedded(struct site_files *files, request_id id,
                            const struct embedded_file *file, bool gzip, bool fresh) {
    char headers[192];
    snprintf(headers, sizeof headers,
             "ETag: \"%s%s\"\r\nCache-Control: %s\r\nVary: Accept-Encoding\r\n%s", file->hash,
             gzip ? "-gzip" : "", caching_of(file->path),
             gzip && !fresh ? "Content-Encoding: gzip\r\n" : "");
    struct http_response response = {.status = 304, .headers = headers};
    if (!fresh) {
        response.status = 200;
        response.content_type = content_type_of(file->path);
        response.body = gzip ? file->gzip : files->plain[file - embedded_files].contents.data;
        response.body_length = gzip ? file->gzip_length : file->length;
    }
    files->lasting_http.respond(files->lasting_http.self, id, &response);
}

static void inflate_file(struct job *job, const atomic_bool *stopping) {
    (void)stopping;
    struct plain_file *plain = CONTAINER_OF(job, struct plain_file, job);
    embedded_inflate(plain->file, &plain->contents);
}

static void answer_waiting(struct job *job, bool ran) {
    struct plain_file *plain = CONTAINER_OF(job, struct plain_file, job);
    const struct http_port *http = &plain->files->http;
    plain->ready = ran;
    for (size_t at = 0; at < plain->waiting.length; at += sizeof(request_id)) {
        request_id id;
        memcpy(&id, plain->waiting.data + at, sizeof id);
        if (ran)
            answer_embedded(plain->files, id, plain->file, false, false);
        else
            http->respond(http->self, id, &(struct http_response){.status = 503});
    }
    buffer_free(&plain->waiting);
}

static void serve_embedded(struct site_files *files, const struct http_request *request,
                           const struct embedded_file *file) {
    char tag[40];
    snprintf(tag, sizeof tag, "\"%s%s\"", file->hash, request->accepts_gzip ? "-gzip" : "");
    bool fresh = strstr(request->if_none_match, tag) || strcmp(request->if_none_match, "*") == 0;
    struct plain_file *plain = &files->plain[file - embedded_files];
    if (fresh || request->accepts_gzip || plain->ready) {
        answer_embedded(files, request->id, file, request->accepts_gzip, fresh);
        return;
    }
    bool is_first = plain->waiting.length == 0;
    buffer_append(&plain->waiting, &request->id, sizeof request->id);
    if (!is_first)
        return;
    plain->job = (struct job){inflate_file, answer_waiting};
    plain->files = files;
    plain->file = file;
    if (!files->jobs.submit(files->jobs.self, JOB_PARSE, (struct payer){0}, &plain->job))
        answer_waiting(&plain->job, false);
}

/* This blocks the loop, which only a developer's machine can afford. */
static bool read_regular_file(const char *path, struct buffer *out) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    struct stat status;
    bool whole = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                 status.st_size <= FOLDER_FILE_MAX_BYTES &&
                 read(descriptor, buffer_reserve(out, (size_t)status.st_size),
                      (size_t)status.st_size) == status.st_size;
    close(descriptor);
    if (whole)
        out->length = (size_t)status.st_size;
    return whole;
}

static bool serve_from_folder(struct site_files *files, request_id id, const char *path) {
    /* Neither ".." nor hidden files. */
    if (!files->folder[0] || strstr(path, "/."))
        return false;
    bool is_page = strcmp(path, "/index.html") == 0;
    struct buffer name = {0};
    struct buffer contents = {0};
    buffer_printf(&name, "%s%s", files->folder, path);
    bool found = read_regular_file(buffer_text(&name), &contents);
    /* The bundle would never ask for the folder's files. */
    if (is_page && !found)
        embedded_inflate(embedded_find("source.html"), &contents);
    if (is_page)
        branding_fill_page(files->branding, &contents);
    if (found || is_page)
        files->http.respond(files->http.self, id,
                            &(struct http_response){.status = 200,
                                                    .content_type = content_type_of(path),
                                                    .headers = "Cache-Control: no-store\r\n",
                                                    .body = contents.data,
                                                    .body_length = contents.length});
    buffer_free(&contents);
    buffer_free(&name);
    return found || is_page;
}

bool site_files_serve(struct site_files *files, const struct http_request *request) {
    const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;
    if (serve_from_folder(files, request->id, path) || branding_serve(files->branding, request))
        return true;
    const struct embedded_file *file = embedded_find(path + 1);
    if (file)
        serve_embedded(files, request, file);
    return file != NULL;
}
