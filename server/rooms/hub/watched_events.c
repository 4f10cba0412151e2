#include "rooms/hub/watched_events.h"

#include "base/json_read.h"
#include "base/json_write.h"

#include <stdlib.h>

enum { MAX_EVENTS = 1024, MAX_EVENTS_AN_ADDRESS = 64, WATCHERS_A_TASK = 128 };
enum {
    FETCH_GAP_MS = 50,
    REFRESH_MS = 15000, /* A changed name does not raise the version of an event that is over. */
    NEWS_GAP_MS = 2000,
    SEATED_NEWS_GAP_MS = 30000 /* Whoever plays is looking at their table. */
};
/* A write to a socket of its own, so that a turn of the loop tells about a hundred. */
enum { TELLING_WEIGHT = 40000 };

struct watched_event {
    struct hub *hub;
    char code[ROOM_CODE_SIZE];
    struct payer payer; /* Of its first watcher. */
    uint64_t serial;
    json_t *view; /* NULL until the first has come. */
    bool is_gone, is_fetching;
    bool is_in_doubt;       /* To be fetched whatever its version: it is old, or may be gone. */
    int64_t newest_version; /* That the store is known to have. */
    int64_t fetched_ms;
    struct task fetch, sweep;
    struct event_watch **watchers;
    size_t count, capacity;
    size_t unswept; /* So many of the first watchers are yet to be compared with `view`. */
};

/* What a watcher's message holds, in short: the part that cannot wait, and all of it. */
struct marks {
    int64_t stage, contents;
};

struct event_watch {
    struct client *client;
    struct watched_event *event;
    size_t index;
    bool owes_answer;
    int64_t asked_version;
    struct marks told;
    int64_t told_ms;
    struct task tell;
};

/* NULL for someone who has not joined. */
static const json_t *own_part(const struct event_watch *watch) {
    return json_object_get(json_object_get(watch->event->view, "players"),
                           watch->client->player->id);
}

static struct marks marks_of(const json_t *view, const json_t *own) {
    return (struct marks){json_int_at(view, "stage") ^ json_int_at(own, "stage"),
                          json_int_at(view, "contents") ^ json_int_at(own, "contents")};
}

static void write_text_at(struct buffer *out, const char *key, const json_t *part) {
    const json_t *text = json_object_get(part, "text");
    json_write_raw(out, key, json_string_value(text), json_string_length(text));
}

static void write_view(struct event_watch *watch, struct buffer *out) {
    const json_t *view = watch->event->view, *own = own_part(watch);
    json_write_int(out, "now", hub_unix_ms(watch->event->hub));
    write_text_at(out, NULL, view);
    if (own)
        write_text_at(out, "you", own);
    else
        json_write_null(out, "you");
    watch->told = marks_of(view, own);
}

static void tell(struct task *task) {
    struct event_watch *watch = CONTAINER_OF(task, struct event_watch, tell);
    struct client *client = watch->client;
    struct hub *hub = client->hub;
    bool is_gone = watch->event->is_gone;
    struct buffer *out = outbox_begin(&hub->outbox, "event");
    json_write_text(out, "code", watch->event->code);
    if (is_gone)
        json_write_bool(out, "gone", true);
    else
        write_view(watch, out);
    outbox_end_as(&hub->outbox, MESSAGE_BESIDE_ROOM, NO_MESSAGE_ID);
    outbox_to(&hub->outbox, client->socket);
    outbox_weigh(&hub->outbox, TELLING_WEIGHT);
    watch->told_ms = hub->now_ms;
    if (watch->owes_answer)
        client_finish(client, NULL);
    watch->owes_answer = false;
    if (is_gone)
        watched_events_remove(client);
}

static void tell_in(struct event_watch *watch, int64_t delay_ms) {
    hub_set_task(watch->client->hub, &watch->tell, &watch->client->payer, delay_ms, tell);
}

static void compare(struct event_watch *watch) {
    const struct watched_event *event = watch->event;
    if (!event->is_gone && json_int_at(event->view, "version") < watch->asked_version)
        return;
    const json_t *own = own_part(watch);
    struct marks marks = marks_of(event->view, own);
    if (event->is_gone || watch->owes_answer || marks.stage != watch->told.stage) {
        tell_in(watch, 0);
    } else if (marks.contents != watch->told.contents && !task_is_set(&watch->tell)) {
        int64_t gap_ms = json_bool_at(own, "at_table") ? SEATED_NEWS_GAP_MS : NEWS_GAP_MS;
        tell_in(watch, watch->told_ms + gap_ms - event->hub->now_ms);
    }
}

static void fetch(struct task *task);

static void fetch_if_behind(struct watched_event *event) {
    struct hub *hub = event->hub;
    bool is_behind = !event->view || event->is_in_doubt ||
                     json_int_at(event->view, "version") < event->newest_version;
    if (is_behind && !event->is_gone && !event->is_fetching && !task_is_set(&event->fetch) &&
        !task_is_set(&event->sweep))
        hub_set_task(hub, &event->fetch, &event->payer,
                     event->fetched_ms + FETCH_GAP_MS - hub->now_ms, fetch);
}

/* From the last, so that a watcher who leaves, and gives their place to the last, hides nobody. */
static void sweep(struct task *task) {
    struct watched_event *event = CONTAINER_OF(task, struct watched_event, sweep);
    if (event->unswept > event->count)
        event->unswept = event->count;
    for (int i = 0; i < WATCHERS_A_TASK && event->unswept > 0; i++)
        compare(event->watchers[--event->unswept]);
    if (event->unswept > 0)
        hub_set_task(event->hub, task, &event->payer, 0, sweep);
    else
        fetch_if_behind(event);
}

static void begin_sweep(struct watched_event *event) {
    event->unswept = event->count;
    hub_set_task(event->hub, &event->sweep, &event->payer, 0, sweep);
}

static void take_view(void *owner, uint64_t serial, const json_t *answer) {
    struct hub *hub = owner;
    struct watched_event *event = map_get(&hub->store_waiters, &serial, sizeof serial);
    if (!event)
        return;
    hub_read_clock(hub);
    event->is_fetching = false;
    const json_t *error = json_object_get(answer, "error");
    event->is_gone = strcmp(json_text_at(error, "code"), "no_such_event") == 0;
    if (!error) {
        json_decref(event->view);
        event->view = json_incref((json_t *)answer);
    }
    if (!error || event->is_gone)
        begin_sweep(event);
}

/* One that the store refuses is asked for again after the next poll. */
static void fetch(struct task *task) {
    struct watched_event *event = CONTAINER_OF(task, struct watched_event, fetch);
    struct hub *hub = event->hub;
    json_t *arguments = json_pack("{ss}", "code", event->code);
    payer_write(event->payer, arguments);
    event->fetched_ms = hub->now_ms;
    event->is_in_doubt = false;
    event->is_fetching =
        hub->ports.store.query(hub->ports.store.self, "event_views", arguments,
                               (struct store_reply){take_view, hub, event->serial});
}

static void learn_of(struct watched_event *event, int64_t version) {
    if (version > event->newest_version)
        event->newest_version = version;
    fetch_if_behind(event);
}

bool watched_events_have_space(const struct client *client, const char *code, struct refusal *why) {
    const struct hub *hub = client->hub;
    int64_t left = MAX_EVENTS - hub->watched_counts.total;
    int64_t held = holdings_of(&hub->watched_counts, client->payer.address);
    bool within_share = !hub->settings.rate_limits ||
                        (held < MAX_EVENTS_AN_ADDRESS && holdings_leave_room(held, left));
    return map_get_text(&hub->watched_events, code) || (left > 0 && within_share) ||
           refuse(why, "busy", "event", "too many events are being watched; try again later");
}

static struct watched_event *open_event(const struct client *client, const char *code) {
    struct hub *hub = client->hub;
    struct watched_event *event = alloc_zeroed(1, sizeof *event);
    *event = (struct watched_event){.hub = hub,
                                    .payer = client->payer,
                                    .serial = ++hub->last_serial,
                                    .fetched_ms = hub->now_ms - FETCH_GAP_MS};
    text_copy(event->code, sizeof event->code, code);
    map_add_text(&hub->watched_events, code, event);
    map_add(&hub->store_waiters, &event->serial, sizeof event->serial, event);
    holdings_change(&hub->watched_counts, event->payer.address, 1);
    return event;
}

static void close_event(struct watched_event *event) {
    struct hub *hub = event->hub;
    holdings_change(&hub->watched_counts, event->payer.address, -1);
    map_remove(&hub->store_waiters, &event->serial, sizeof event->serial);
    map_remove_text(&hub->watched_events, event->code);
    scheduler_cancel(&hub->scheduler, &event->fetch);
    scheduler_cancel(&hub->scheduler, &event->sweep);
    json_decref(event->view);
    free(event->watchers);
    free(event);
}

void watched_events_add(struct client *client, const char *code, int64_t version) {
    struct watched_event *event = map_get_text(&client->hub->watched_events, code);
    event = event ? event : open_event(client, code);
    if (event->count == event->capacity) {
        event->capacity = 2 * event->capacity + 1;
        event->watchers = alloc_resized(event->watchers, event->capacity, sizeof(void *));
    }
    struct event_watch *watch = client->event_watch = alloc_zeroed(1, sizeof *watch);
    *watch = (struct event_watch){.client = client,
                                  .event = event,
                                  .index = event->count,
                                  .owes_answer = true,
                                  .asked_version = version};
    event->watchers[event->count++] = watch;
    if (event->view || event->is_gone)
        compare(watch);
    learn_of(event, version);
}

void watched_events_remove(struct client *client) {
    struct event_watch *watch = client->event_watch;
    if (!watch)
        return;
    struct watched_event *event = watch->event;
    event->watchers[watch->index] = event->watchers[--event->count];
    event->watchers[watch->index]->index = watch->index;
    scheduler_cancel(&client->hub->scheduler, &watch->tell);
    free(watch);
    client->event_watch = NULL;
    if (event->count == 0)
        close_event(event);
}

static void list_code(void *event, void *codes) {
    json_array_append_new(codes, json_string(((struct watched_event *)event)->code));
}

json_t *hub_list_watched_events(struct hub *hub) {
    json_t *codes = json_array();
    map_each(&hub->watched_events, list_code, codes);
    return codes;
}

bool hub_watches_events(const struct hub *hub) {
    return hub->watched_events.count > 0;
}

void hub_note_event(struct hub *hub, const char *code, const json_t *version) {
    struct watched_event *event = map_get_text(&hub->watched_events, code);
    hub_read_clock(hub);
    if (!event)
        return;
    event->is_in_doubt |= !version || hub->now_ms - event->fetched_ms > REFRESH_MS;
    learn_of(event, json_integer_value(version));
}
