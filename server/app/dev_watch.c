#include "app/dev_watch.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "base/log.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "games/dropin/folder_disk.h"

#include <fts.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LOOK_EVERY_MS = 100, MAX_ENTRIES = 20000 };

struct digest {
    unsigned char bytes[crypto_generichash_BYTES];
};

struct dev_watch {
    const char *path;
    struct catalog *catalog;
    struct job_port jobs;
    struct job job;
    bool looking;
    int64_t due_ms;

    /* The worker's while `looking`. */
    struct digest last_seen, last_read; /* Of the files' names, sizes and times. */
    bool has_read;
    struct game_folder folder;
    struct game *game; /* NULL if what it has read was refused. */
    struct refusal why;

    char id[GAME_ID_SIZE];
    struct digest contents; /* Of what is offered. */
    int64_t revision;
    struct refusal fault;
};

static bool is_same(struct digest a, struct digest b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

/* Frees `text`. */
static struct digest digest_of(struct buffer *text) {
    struct digest digest;
    buffer_append_char(text, '\n');
    crypto_generichash(digest.bytes, sizeof digest.bytes, (const unsigned char *)text->data,
                       text->length, NULL, 0);
    buffer_free(text);
    return digest;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* An editor's swap files and backups do not count. */
static struct digest glance_at(const char *path) {
    struct buffer text = {0};
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    FTSENT *entry;
    for (int count = 0; walk && count < MAX_ENTRIES && (entry = fts_read(walk)); count++) {
        const char *name = entry->fts_name;
        const struct stat *status = entry->fts_statp;
        if (entry->fts_level > 0 && folder_passes_over(name))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && (folder_is_rules(name) || folder_content_type(name)))
            buffer_printf(&text, "%s %ju %jd %jd.%ld\n", entry->fts_path, (uintmax_t)status->st_ino,
                          (intmax_t)status->st_size, (intmax_t)status->st_ctim.tv_sec,
                          status->st_ctim.tv_nsec);
    }
    if (walk)
        fts_close(walk);
    return digest_of(&text);
}

static struct digest contents_of(const struct game_folder *folder) {
    struct buffer text = {0};
    buffer_append_text(&text, folder->rules.hash);
    for (size_t i = 0; i < folder->file_count; i++)
        buffer_printf(&text, "\n%s %s", folder->files[i].hash, folder->files[i].path);
    return digest_of(&text);
}

static void read_folder(struct dev_watch *watch) {
    watch->last_read = watch->last_seen;
    watch->has_read = true;
    if (folder_read(watch->path, &watch->folder, &watch->why))
        watch->game = catalog_compile(&watch->folder, true, &watch->why);
}

/* A save may take several steps, so the folder is read once it has held still between two looks. */
static void look(struct job *job, const atomic_bool *stopping) {
    (void)stopping;
    struct dev_watch *watch = CONTAINER_OF(job, struct dev_watch, job);
    struct digest before = watch->last_seen;
    watch->last_seen = glance_at(watch->path);
    if (is_same(watch->last_seen, before) && !is_same(watch->last_seen, watch->last_read))
        read_folder(watch);
}

static void offer(struct dev_watch *watch) {
    char id[GAME_ID_SIZE];
    text_copy(id, sizeof id, watch->folder.id);
    struct digest contents = contents_of(&watch->folder);
    if (watch->game && catalog_offer(watch->catalog, &watch->folder, watch->game, &watch->why)) {
        bool is_news = !is_same(contents, watch->contents);
        if (is_news || watch->fault.message[0])
            log_info("loaded %s", id);
        watch->revision += is_news;
        watch->contents = contents;
        watch->fault = (struct refusal){0};
        text_copy(watch->id, sizeof watch->id, id);
    } else {
        watch->fault = watch->why;
        log_error("%s", watch->fault.message);
    }
    folder_free(&watch->folder);
    watch->game = NULL;
    watch->has_read = false;
}

static void finish_look(struct job *job, bool ran) {
    (void)ran;
    struct dev_watch *watch = CONTAINER_OF(job, struct dev_watch, job);
    watch->looking = false;
    if (watch->has_read)
        offer(watch);
}

struct dev_watch *dev_watch_create(const char *path, struct catalog *catalog,
                                   struct job_port jobs) {
    struct dev_watch *watch = alloc_zeroed(1, sizeof *watch);
    *watch = (struct dev_watch){.path = path,
                                .catalog = catalog,
                                .jobs = jobs,
                                .job = {look, finish_look},
                                .last_seen = glance_at(path)};
    read_folder(watch);
    offer(watch);
    return watch;
}

void dev_watch_destroy(struct dev_watch *watch) {
    free(watch);
}

int64_t dev_watch_turn(struct dev_watch *watch, int64_t now_ms) {
    if (now_ms < watch->due_ms)
        return watch->due_ms;
    watch->due_ms = now_ms + LOOK_EVERY_MS;
    if (!watch->looking)
        watch->looking =
            watch->jobs.submit(watch->jobs.self, JOB_PARSE, (struct payer){0}, &watch->job);
    return watch->due_ms;
}

void dev_watch_write(const struct dev_watch *watch, struct buffer *out) {
    json_write_text(out, "game", watch->id);
    json_write_int(out, "revision", watch->revision);
    json_write_text(out, "fault", watch->fault.message);
}
