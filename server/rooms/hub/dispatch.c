#include "rooms/hub/dispatch.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/common/pacing.h"
#include "rooms/common/storage.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/gate.h"
#include "rooms/hub/plain_move.h"
#include "rooms/play/deal.h"
#include "rooms/room/room.h"

#include <stdlib.h>

enum { BEHIND_RETRY_MS = 50, BUSY_RETRY_MS = 250 };

int64_t dispatch_read_id(const json_t *message) {
    struct refusal why;
    int64_t id = NO_MESSAGE_ID;
    json_read_int64(message, "id", OPTIONAL, -INT64_MAX, NO_MESSAGE_ID - 1, &id, &why);
    return id;
}

static bool plays_slow_game(const struct client *client) {
    const struct hub *hub = client->hub;
    const struct room *room = pacing_has_slow_games(hub) ? client_room(client) : NULL;
    return room &&
           pacing_is_slow(hub, play_is_on(&room->play) ? room->play.match->game : room->next.game);
}

static void handle_next(struct task *task);

static void handle_next_in(struct client *client, int64_t delay_ms) {
    hub_set_task(client->hub, &client->next_message, &client->payer, delay_ms, handle_next);
    client->next_message.is_slow = plays_slow_game(client);
}

void dispatch_resume(struct hub *hub) {
    for (size_t at = 0; at < hub->resumed_sockets.length; at += sizeof(socket_id)) {
        struct client *client =
            map_get(&hub->clients, hub->resumed_sockets.data + at, sizeof(socket_id));
        if (client && !connections_release_if_done(client) && !client->closing)
            handle_next_in(client, 0);
    }
    hub->resumed_sockets.length = 0;
}

static bool check_id(const json_t *message, struct refusal *why) {
    const json_t *value = json_object_get(message, "id");
    return !value || json_is_null(value) || dispatch_read_id(message) != NO_MESSAGE_ID ||
           refuse(why, "bad_field", "id", "\"id\" must be a whole number of at most 18 digits");
}

static void settle(struct client *client, enum outcome outcome, int64_t id,
                   const struct refusal *why) {
    client->waiting_id = id;
    client->waiting = outcome == OUTCOME_BLOCKED || outcome == OUTCOME_PENDING;
    if (outcome == OUTCOME_BLOCKED)
        buffer_append(&client_room(client)->play.deal->blocked_sockets, &client->socket,
                      sizeof client->socket);
    if (client->waiting)
        flush(client->hub);
    else
        flush_and_finish(client, outcome == OUTCOME_DONE ? NULL : why);
}

/* False, with nothing done, unless the text is a plain move. */
static bool run_plain_move(struct client *client, const char *text, size_t length) {
    const struct room *room = client_room(client);
    struct refusal why;
    struct move move;
    int64_t id;
    if (!room || !room->play.match ||
        !plain_move_read(room->play.match->game->moves, room->play.match_id, text, length, &move,
                         &id))
        return false;
    settle(client, commands_move(client, &move, &why), id, &why);

    return true;
}

struct parsed {
    json_t *message; /* Only its id, or NULL, if it is not valid. */
    bool valid;
    struct refusal why;
};

static void parse(const char *text, size_t length, struct parsed *parsed) {
    parsed->message = json_read_document(text, length, &parsed->why);
    parsed->valid = parsed->message != NULL;
    if (!parsed->valid)
        parsed->message = json_salvage_int(text, length, "id");
}

static void handle_parsed(struct client *client, struct parsed *parsed) {
    bool may_run = parsed->valid && check_id(parsed->message, &parsed->why) &&
                   gate_check_message(client, parsed->message, &parsed->why);
    enum outcome outcome =
        may_run ? commands_run(client, parsed->message, &parsed->why) : OUTCOME_REFUSED;
    settle(client, outcome, dispatch_read_id(parsed->message), &parsed->why);
}

static void handle_text(struct client *client, const char *text, size_t length) {
    if (run_plain_move(client, text, length))
        return;
    struct parsed parsed;
    parse(text, length, &parsed);
    handle_parsed(client, &parsed);
    json_decref(parsed.message);
}

/* 64 KB can take over 10 ms to parse. */
struct parse_job {
    struct job job;
    struct hub *hub;
    socket_id socket;
    struct parsed parsed;
    size_t length;
    char text[];
};

static void run_parse_job(struct job *base, const atomic_bool *stopping) {
    (void)stopping;
    struct parse_job *job = CONTAINER_OF(base, struct parse_job, job);
    parse(job->text, job->length, &job->parsed);
}

/* Not kept for its turn, since so large a tree may take 5 MB. The lane gives one at a time. */
static void end_parse_job(struct job *base, bool ran) {
    struct parse_job *job = CONTAINER_OF(base, struct parse_job, job);
    struct client *client = client_find(job->hub, job->socket);
    hub_read_clock(job->hub);
    if (client && (!ran || storage_is_backed_up(job->hub))) {
        handle_next_in(client, BUSY_RETRY_MS);
    } else if (client) {
        job->hub->payer = client->payer;
        handle_parsed(client, &job->parsed);
    }
    json_decref(job->parsed.message);
    free(job);
}

static void parse_on_worker(struct client *client, struct inbox_message message) {
    const struct job_port *jobs = &client->hub->ports.jobs;
    struct parse_job *job = alloc_zeroed(1, sizeof *job + message.length);
    job->job = (struct job){run_parse_job, end_parse_job};
    job->hub = client->hub;
    job->socket = client->socket;
    job->length = message.length;
    memcpy(job->text, message.text, message.length);
    if (!jobs->submit(jobs->self, JOB_PARSE, client->payer, &job->job))
        end_parse_job(&job->job, false);
}

void dispatch_later(struct client *client, struct inbox_message message) {
    size_t size_before = inbox_size(&client->inbox);
    inbox_add(&client->inbox, message);
    client_count_inbox(client, size_before);
    if (size_before == 0 && !client->waiting && !client->closing)
        handle_next_in(client, 0);
}

static void send_report(struct client *client) {
    const struct room *room = client_room(client);
    struct client_report report = {
        .player = identity_to_player(client->player),
        .looks_ahead = client->listener.looks_ahead,
        .wrong_codes_ms = allowances_owed_ms(client->hub, client->payer, RATE_WRONG_CODES)};
    memcpy(report.token_hash, client->token_hash, sizeof report.token_hash);
    text_copy(report.room, sizeof report.room, room ? room->code : "");
    outbox_report(&client->hub->outbox, client->socket, &report);
    settle(client, OUTCOME_DONE, NO_MESSAGE_ID, NULL);
}

void hub_ask_report(struct client *client) {
    if (client->closing)
        return;
    if (inbox_size(&client->inbox) > 0)
        dispatch_later(client, (struct inbox_message){0});
    else
        send_report(client);
}

/* Whoever stores too much, or does not read what they have asked for, gets no more for a while. */
static int64_t wait_ms(struct client *client) {
    const struct socket_port *sockets = &client->hub->ports.sockets;
    if (client->backlog ||
        (sockets->is_behind && sockets->is_behind(sockets->self, client->socket)))
        return BEHIND_RETRY_MS;
    return allowances_storage_wait_ms(client->hub, client->payer);
}

static void handle_next(struct task *task) {
    struct client *client = CONTAINER_OF(task, struct client, next_message);
    if (connections_release_if_done(client))
        return;
    int64_t delay_ms = wait_ms(client);
    struct inbox_message message = inbox_first(&client->inbox);
    if (delay_ms > 0)
        handle_next_in(client, delay_ms);
    else if (message.length > SMALL_MESSAGE_BYTES)
        parse_on_worker(client, message);
    else if (message.text)
        handle_text(client, message.text, message.length);
    else
        send_report(client);
}

bool dispatch_now(struct client *client, const char *text, size_t length) {
    struct hub *hub = client->hub;
    if (inbox_size(&client->inbox) > 0 || length > SMALL_MESSAGE_BYTES || !hub_has_time(hub) ||
        wait_ms(client) > 0 || plays_slow_game(client))
        return false;
    int64_t began_ns = scheduler_now_ns(&hub->scheduler);
    hub->payer = client->payer;
    handle_text(client, text, length);
    if (client->waiting)
        dispatch_later(client, (struct inbox_message){text, length});
    scheduler_spend(&hub->scheduler, began_ns);
    return true;
}
