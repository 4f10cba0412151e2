#include "catalog/editions.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "base/text.h"
#include "catalog/depositor.h"
#include "games/dropin/dropin.h"
#include "games/registry.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEY_SIZE = GAME_ID_SIZE + GAME_EDITION_SIZE };

struct editions {
    struct registry *games;
    struct editions_ports ports;
    struct depositor depositor;
    struct map fetches, by_serial; /* Those under way; the first by "ID/EDITION". */
    uint64_t last_serial;
};

/* All who ask for an edition meanwhile share one. */
struct fetch {
    struct job job;
    struct editions *editions;
    uint64_t serial;
    struct payer payer;
    char id[GAME_ID_SIZE], edition[GAME_EDITION_SIZE], key[KEY_SIZE];
    json_t *rules;
    struct game *game;
    struct refusal why;
    struct buffer replies;
};

static void free_fetch(void *value) {
    struct fetch *fetch = value;
    json_decref(fetch->rules);
    buffer_free(&fetch->replies);
    free(fetch);
}

/* Takes `answer`. */
static void finish(struct fetch *fetch, json_t *answer) {
    map_remove_text(&fetch->editions->fetches, fetch->key);
    map_remove(&fetch->editions->by_serial, &fetch->serial, sizeof fetch->serial);
    for (size_t at = 0; at < fetch->replies.length; at += sizeof(struct store_reply)) {
        struct store_reply reply;
        memcpy(&reply, fetch->replies.data + at, sizeof reply);
        reply.call(reply.owner, reply.id, answer);
    }
    json_decref(answer);
    free_fetch(fetch);
}

static void fail(struct fetch *fetch, const char *code, const char *message) {
    finish(fetch, json_pack("{s{ss ss}}", "error", "code", code, "message", message));
}

static void fail_for_now(struct fetch *fetch) {
    fail(fetch, "busy", "the server is busy; try again in a moment");
}

/* No move is reserved: a command that is newer than these rules must not end their matches. */
static void compile(struct job *job, const atomic_bool *stopping) {
    (void)stopping;
    struct fetch *fetch = CONTAINER_OF(job, struct fetch, job);
    fetch->game =
        dropin_compile(&(struct dropin_source){.id = fetch->id,
                                               .text = json_string_value(fetch->rules),
                                               .length = json_string_length(fetch->rules)},
                       &fetch->why);
    if (!fetch->game || strcmp(fetch->game->edition, fetch->edition) == 0)
        return;
    fetch->game->release(fetch->game);
    fetch->game = NULL;
    refusal_set(&fetch->why, "bad_game", NULL, "its text is damaged");
}

static void take_game(struct job *job, bool ran) {
    struct fetch *fetch = CONTAINER_OF(job, struct fetch, job);
    if (!ran) {
        fail_for_now(fetch);
    } else if (fetch->game) {
        registry_remember(fetch->editions->games, fetch->game);
        finish(fetch, json_object());
    } else {
        log_error("the stored edition %s cannot be loaded: %s", fetch->key, fetch->why.message);
        fail(fetch, "not_found", "the stored rules of that edition cannot be loaded");
    }
}

static void take_rules(void *owner, uint64_t serial, const json_t *answer) {
    struct editions *editions = owner;
    const struct editions_ports *ports = &editions->ports;
    struct fetch *fetch = map_get(&editions->by_serial, &serial, sizeof serial);
    const json_t *error = json_object_get(answer, "error");
    /* The loop only drops its reference from here on, so the worker may read it. */
    fetch->rules = json_incref(json_object_get(answer, "text"));
    /* A node that has lost NATS answers from its own copy, which may be behind. */
    if (error && !ports->store.failing(ports->store.self))
        fail(fetch, json_text_at(error, "code"), json_text_at(error, "message"));
    else if (error || !ports->jobs.submit(ports->jobs.self, JOB_WAKE, fetch->payer, &fetch->job))
        fail_for_now(fetch);
}

static bool ask_store(struct fetch *fetch) {
    struct editions *editions = fetch->editions;
    const struct store_port *store = &editions->ports.store;
    json_t *arguments = json_pack("{ss ss}", "game", fetch->id, "edition", fetch->edition);
    payer_write(fetch->payer, arguments);
    return store->query(store->self, "find_rules", arguments,
                        (struct store_reply){take_rules, editions, fetch->serial});
}

static bool fetch_edition(void *self, const char *id, const char *edition, struct payer payer,
                          struct store_reply reply) {
    struct editions *editions = self;
    struct fetch wanted = {.job = {compile, take_game},
                           .editions = editions,
                           .serial = ++editions->last_serial,
                           .payer = payer};
    text_copy(wanted.id, sizeof wanted.id, id);
    text_copy(wanted.edition, sizeof wanted.edition, edition);
    snprintf(wanted.key, sizeof wanted.key, "%s/%s", wanted.id, wanted.edition);
    struct fetch *fetch = map_get_text(&editions->fetches, wanted.key);
    if (!fetch) {
        if (!ask_store(&wanted))
            return false;
        fetch = alloc_zeroed(1, sizeof *fetch);
        *fetch = wanted;
        map_add_text(&editions->fetches, fetch->key, fetch);
        map_add(&editions->by_serial, &fetch->serial, sizeof fetch->serial, fetch);
    }
    buffer_append(&fetch->replies, &reply, sizeof reply);
    return true;
}

static void keep_edition(void *self, const struct game *game) {
    depositor_keep(&((struct editions *)self)->depositor, game);
}

struct editions *editions_create(struct registry *games, const struct catalog *catalog,
                                 const struct editions_ports *ports) {
    struct editions *editions = alloc_zeroed(1, sizeof *editions);
    editions->games = games;
    editions->ports = *ports;
    editions->depositor =
        (struct depositor){.catalog = catalog, .store = ports->store, .clock = ports->clock};
    return editions;
}

void editions_destroy(struct editions *editions) {
    depositor_free(&editions->depositor);
    map_free(&editions->by_serial, NULL);
    map_free(&editions->fetches, free_fetch);
    free(editions);
}

struct edition_port editions_port(struct editions *editions) {
    return (struct edition_port){editions, keep_edition, fetch_edition};
}
