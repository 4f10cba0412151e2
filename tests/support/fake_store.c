#include "support/fake_store.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "support/check.h"

#include <stdlib.h>

void fake_store_open(struct fake_store *store) {
    memset(store, 0, sizeof *store);
    store->tokens = json_object();
    store->rooms = json_object();
    store->codes_ever_saved = json_object();
    store->matches = json_object();
    store->dailies = json_object();
    store->dropped_journals = json_object();
    store->keepers = json_object();
    store->feed = json_array();
    store->tables = json_object();
    store->table_orders = json_object();
}

static void free_journal(void *journal) {
    buffer_free(journal);
    free(journal);
}

void fake_store_close(struct fake_store *store) {
    fake_store_crash(store);
    json_decref(store->tokens);
    json_decref(store->rooms);
    json_decref(store->codes_ever_saved);
    json_decref(store->matches);
    json_decref(store->dailies);
    json_decref(store->dropped_journals);
    json_decref(store->keepers);
    json_decref(store->feed);
    json_decref(store->tables);
    json_decref(store->table_orders);
    map_free(&store->journals, free_journal);
}

static json_t *refusal(const char *code) {
    return json_pack("{s{ss ss}}", "error", "code", code, "message", code);
}

json_t *fake_store_load_room(const struct fake_store *store, const char *code) {
    const json_t *room = json_object_get(store->rooms, code);
    if (!json_object_get(room, "state"))
        return refusal("no_such_room");
    struct buffer *journal = map_get_text(&store->journals, json_text_at(room, "match"));
    return json_pack("{ss ss ss?}", "code", code, "state", json_text_at(room, "state"), "journal",
                     journal ? buffer_text(journal) : NULL);
}

static void append_rows(struct fake_store *store, const char *match, const char *rows) {
    assert_null(json_object_get(store->dropped_journals, match));
    assert_null(json_object_get(store->matches, match));
    if (!map_get_text(&store->journals, match))
        map_add_text(&store->journals, match, alloc_zeroed(1, sizeof(struct buffer)));
    buffer_append_text(map_get_text(&store->journals, match), rows);
}

static void replace_room(struct fake_store *store, const char *code, json_t *room) {
    const char *before = json_text_at(json_object_get(store->rooms, code), "match");
    if (*before && strcmp(before, json_text_at(room, "match")) != 0)
        json_object_set_new(store->dropped_journals, before, json_true());
    if (room)
        json_object_set(store->rooms, code, room);
    else
        json_object_del(store->rooms, code);
}

static json_t *claim_daily(struct fake_store *store, json_t *arguments) {
    const char *date = json_text_at(arguments, "date"), *player = json_text_at(arguments, "player");
    if (!json_object_get(store->dailies, date))
        json_object_set(store->dailies, date, arguments);
    json_t *daily = json_object_get(store->dailies, date);
    if (json_object_get(daily, player))
        return refusal("already_played");
    json_object_set_new(daily, player, json_true());
    return json_pack("{sO}", "deal", json_object_get(daily, "deal"));
}

static json_t *find_players(const struct fake_store *store, const json_t *ids) {
    json_t *players = json_array(), *by_id = json_object(), *entry;
    const char *hash;
    size_t index;
    json_object_foreach(store->tokens, hash, entry) {
        json_t *player = json_object_get(entry, "player");
        json_object_set(by_id, json_text_at(player, "id"), player);
    }
    json_array_foreach(ids, index, entry)
        if (json_object_get(by_id, json_string_value(entry)))
            json_array_append(players, json_object_get(by_id, json_string_value(entry)));
    json_decref(by_id);
    return json_pack("{so}", "players", players);
}

static json_t *apply_to_kept_room(struct fake_store *store, const char *operation,
                                  const json_t *arguments) {
    const char *code = json_text_at(arguments, "code");
    bool was_kept = json_is_object(json_object_get(store->keepers, code));
    bool is_new = strcmp(operation, "keep_room") == 0 && !json_bool_at(arguments, "handover");
    if (is_new || (was_kept && strcmp(operation, "keep_room") == 0)) {
        json_t *ids = json_pack("[s]", json_text_at(arguments, "player"));
        json_t *found = find_players(store, ids);
        json_t *keeper = json_array_get(json_object_get(found, "players"), 0);
        bool is_account = !json_is_true(json_object_get(keeper, "guest"));
        if (is_account)
            json_object_set(store->keepers, code, keeper);
        json_decref(found);
        json_decref(ids);
        if (!is_account)
            return refusal("account_needed");
    } else if (was_kept && strcmp(operation, "release_kept_room") == 0) {
        json_object_del(store->keepers, code);
    } else if (was_kept && strcmp(operation, "close_kept_room") == 0) {
        json_object_set_new(store->keepers, code, json_null());
    }
    json_t *keeper = json_object_get(store->keepers, code);
    return json_pack("{ss sO* sb sb}", "code", code, "keeper",
                     json_is_object(keeper) ? keeper : NULL, "closed", json_is_null(keeper), "new",
                     is_new);
}

/* A table ends once. Another report may have been on its way. */
static void note_table(struct fake_store *store, json_t *news) {
    const char *code = json_text_at(news, "room");
    if (strcmp(json_text_at(json_object_get(store->tables, code), "state"), "over") != 0)
        json_object_set(store->tables, code, news);
    else
        assert_string_not_equal(json_text_at(news, "state"), "over");
}

static json_t *report_tables(struct fake_store *store, const json_t *arguments) {
    size_t index;
    json_t *report;
    json_array_foreach(json_object_get(arguments, "tables"), index, report)
        note_table(store, report);
    return json_deep_copy(store->table_orders);
}

static void finish_match(struct fake_store *store, json_t *arguments) {
    const char *match = json_text_at(arguments, "match");
    assert_null(json_object_get(store->matches, match));
    json_object_set(store->matches, match, arguments);
    json_t *table = json_object_get(arguments, "table");
    if (!table)
        return;
    json_object_update_new(table, json_pack("{ss ss sO}", "state", "over", "match", match,
                                            "results", json_object_get(arguments, "results")));
    note_table(store, table);
}

static json_t *apply(struct fake_store *store, const char *operation, json_t *arguments) {
    const char *code = json_text_at(arguments, "code"), *match = json_text_at(arguments, "match");
    const char *token = json_text_at(arguments, "token_hash");
    if (strcmp(operation, "append") == 0) {
        append_rows(store, match, json_text_at(arguments, "rows"));
    } else if (strcmp(operation, "add_guest") == 0) {
        json_object_set(store->tokens, token, arguments);
    } else if (strcmp(operation, "find_token") == 0) {
        json_t *found = json_object_get(store->tokens, token);
        return found ? json_incref(found) : refusal("bad_token");
    } else if (strcmp(operation, "find_players") == 0) {
        return find_players(store, json_object_get(arguments, "ids"));
    } else if (strcmp(operation, "claim_room") == 0) {
        if (json_object_get(store->rooms, code))
            return refusal("code_taken");
        replace_room(store, code, arguments);
    } else if (strcmp(operation, "save_room") == 0) {
        assert_non_null(json_object_get(store->rooms, code));
        json_object_set_new(store->codes_ever_saved, code, json_true());
        replace_room(store, code, arguments);
    } else if (strcmp(operation, "delete_room") == 0) {
        /* One that is closed in its first turn needs no save. */
        json_object_set_new(store->codes_ever_saved, code, json_true());
        replace_room(store, code, NULL);
    } else if (strcmp(operation, "load_room") == 0) {
        return fake_store_load_room(store, code);
    } else if (strcmp(operation, "keep_room") == 0 || strstr(operation, "_kept_room")) {
        return apply_to_kept_room(store, operation, arguments);
    } else if (strcmp(operation, "add_to_feed") == 0) {
        json_array_append(store->feed, arguments);
    } else if (strcmp(operation, "claim_daily") == 0) {
        return claim_daily(store, arguments);
    } else if (strcmp(operation, "finish_match") == 0) {
        finish_match(store, arguments);
    } else if (strcmp(operation, "report_tables") == 0) {
        return report_tables(store, arguments);
    } else if (strcmp(operation, "barrier") == 0) {
        match = json_text_at(json_object_get(arguments, "abandoned"), "match");
        assert_null(json_object_get(store->matches, match));
    } else {
        assert_string_equal(operation, "touch_token");
    }
    return json_object();
}

static void write_port(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    struct fake_store *store = self;
    assert_non_null(arguments);
    assert_true(store->request_count < FAKE_STORE_MAX_REQUESTS);
    store->requests[store->request_count++] =
        (struct fake_request){.operation = operation, .arguments = arguments, .reply = reply};
    store->written++;
}

static bool query_port(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    write_port(self, operation, arguments, reply);
    return true;
}

static void append_port(void *self, const char *match_id, const char *rows, size_t length) {
    write_port(self, "append", json_pack("{ss ss%}", "match", match_id, "rows", rows, length),
               (struct store_reply){0});
}

static uint64_t written_port(void *self) {
    return ((struct fake_store *)self)->written;
}

static uint64_t committed_port(void *self) {
    return ((struct fake_store *)self)->committed;
}

static bool failing_port(void *self) {
    return ((struct fake_store *)self)->failing;
}

struct store_port fake_store_port(struct fake_store *store) {
    return (struct store_port){.self = store,
                               .append = append_port,
                               .write = write_port,
                               .query = query_port,
                               .written = written_port,
                               .committed = committed_port,
                               .failing = failing_port};
}

void fake_store_flush(struct fake_store *store) {
    store->flushed_count = store->request_count;
}

bool fake_store_commit(struct fake_store *store) {
    if (store->failing || store->applied_count == store->flushed_count)
        return false;
    while (store->applied_count < store->flushed_count) {
        struct fake_request *request = &store->requests[store->applied_count++];
        request->answer = apply(store, request->operation, request->arguments);
    }
    return true;
}

static void drop_requests(struct fake_store *store, int count) {
    for (int i = 0; i < count; i++) {
        json_decref(store->requests[i].arguments);
        json_decref(store->requests[i].answer);
    }
    store->request_count -= count;
    memmove(store->requests, store->requests + count,
            (size_t)store->request_count * sizeof store->requests[0]);
}

void fake_store_deliver(struct fake_store *store) {
    int count = store->applied_count;
    store->committed += (uint64_t)count;
    for (int i = 0; i < count; i++) {
        const struct fake_request *request = &store->requests[i];
        if (request->reply.call)
            request->reply.call(request->reply.owner, request->reply.id, request->answer);
    }
    drop_requests(store, count);
    store->flushed_count -= count;
    store->applied_count = 0;
}

void fake_store_crash(struct fake_store *store) {
    drop_requests(store, store->request_count);
    store->flushed_count = store->applied_count = 0;
    store->written = store->committed = 0;
    store->failing = false;
}
