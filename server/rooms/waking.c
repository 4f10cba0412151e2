#include "rooms/waking.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "match/playback.h"
#include "rooms/recovery.h"

#include <stdlib.h>

enum { BUSY_RETRY_MS = 250 };

struct waking {
    struct job job;
    struct hub *hub;
    struct payer payer;
    char code[ROOM_CODE_SIZE];
    json_t *saved, *journal;
    struct match *match;
    struct buffer waiting_sockets;
    struct task retry; /* Set whenever the job is not with the workers. */
    bool abandoned;
};

static void rebuild_match(struct job *job, const atomic_bool *stopping) {
    struct waking *waking = CONTAINER_OF(job, struct waking, job);
    if (json_is_string(waking->journal))
        waking->match = playback_restore(json_string_value(waking->journal),
                                         json_string_length(waking->journal), stopping);
}

static void free_waking(struct waking *waking) {
    scheduler_cancel(&waking->hub->scheduler, &waking->retry);
    json_decref(waking->saved);
    json_decref(waking->journal);
    match_destroy(waking->match);
    buffer_free(&waking->waiting_sockets);
    free(waking);
}

static struct room *open_room(struct waking *waking) {
    struct room *room =
        recovery_open(waking->hub, waking->code, waking->saved, waking->match, waking->payer);
    waking->match = NULL;
    return room;
}

static void finish(struct waking *waking) {
    struct hub *hub = waking->hub;
    map_remove_text(&hub->waking_rooms, waking->code);
    holdings_change(&hub->room_counts, waking->payer.address, -1);
    /* It rests no longer, so the store must not expire it. */
    room_mark_unsaved(open_room(waking));
    for (size_t at = 0; at < waking->waiting_sockets.length; at += sizeof(socket_id)) {
        socket_id socket;
        memcpy(&socket, waking->waiting_sockets.data + at, sizeof socket);
        struct client *client = client_find(hub, socket);
        if (client)
            client_retry(client);
    }
    free_waking(waking);
}

static void finish_in_turn(struct task *task) {
    finish(CONTAINER_OF(task, struct waking, retry));
}

static void submit(struct task *task) {
    struct waking *waking = CONTAINER_OF(task, struct waking, retry);
    const struct job_port *jobs = &waking->hub->ports.jobs;
    if (!jobs->submit(jobs->self, JOB_WAKE, waking->payer, &waking->job))
        hub_set_task(waking->hub, task, &waking->payer, BUSY_RETRY_MS, submit);
}

static void take_match(struct job *job, bool ran) {
    struct waking *waking = CONTAINER_OF(job, struct waking, job);
    if (waking->abandoned) {
        free_waking(waking);
        return;
    }
    hub_read_clock(waking->hub);
    hub_set_task(waking->hub, &waking->retry, &waking->payer, ran ? 0 : BUSY_RETRY_MS,
                 ran ? finish_in_turn : submit);
}

/* NULL if there is nothing to do; `*sound` then says whether the room is here. */
static struct waking *read_waking(struct hub *hub, const json_t *stored, bool *sound) {
    char code[ROOM_CODE_SIZE];
    *sound = hub_parse_code(json_text_at(stored, "code"), code);
    if (!*sound || room_find(hub, code) || map_get_text(&hub->waking_rooms, code))
        return NULL;
    json_t *saved = recovery_read(hub, json_text_at(stored, "state"));
    *sound = saved != NULL;
    if (!saved)
        return NULL;
    struct waking *waking = alloc_zeroed(1, sizeof *waking);
    *waking = (struct waking){.job = {rebuild_match, take_match},
                              .hub = hub,
                              .saved = saved,
                              .journal = json_incref(json_object_get(stored, "journal"))};
    memcpy(waking->code, code, sizeof code);
    return waking;
}

bool waking_restore_now(struct hub *hub, const json_t *stored) {
    bool sound;
    struct waking *waking = read_waking(hub, stored, &sound);
    if (waking) {
        rebuild_match(&waking->job, NULL);
        open_room(waking);
        free_waking(waking);
    }
    return sound;
}

bool waking_begin(struct hub *hub, const json_t *stored, struct payer payer) {
    bool sound;
    struct waking *waking = read_waking(hub, stored, &sound);
    if (waking) {
        waking->payer = payer;
        map_add_text(&hub->waking_rooms, waking->code, waking);
        holdings_change(&hub->room_counts, payer.address, 1);
        submit(&waking->retry);
    }
    return sound;
}

bool waking_wait_for(struct client *client, const char *code) {
    struct waking *waking = map_get_text(&client->hub->waking_rooms, code);
    if (waking)
        buffer_append(&waking->waiting_sockets, &client->socket, sizeof client->socket);
    return waking;
}

static void abandon(void *value) {
    struct waking *waking = value;
    holdings_change(&waking->hub->room_counts, waking->payer.address, -1);
    waking->abandoned = true;
    if (task_is_set(&waking->retry))
        free_waking(waking);
}

void waking_abandon_all(struct hub *hub) {
    map_free(&hub->waking_rooms, abandon);
}
