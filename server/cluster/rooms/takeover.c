#include "cluster/rooms/takeover.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/directory/directory.h"
#include "cluster/directory/listings.h"
#include "cluster/ledger/ledger.h"
#include "cluster/rooms/dead_logs.h"
#include "cluster/rooms/drafts.h"
#include "cluster/rooms/filings.h"
#include "cluster/rooms/room_changes.h"
#include "cluster/rooms/subject_writer.h"

#include <stdlib.h>

/* A dead node's rooms take turns, so that they hold up neither JetStream nor a new room. */
enum { TAKEOVERS_AT_ONCE = 128 };

struct takeovers {
    struct owned_rooms *rooms;
    struct seeker *answered;
    size_t count, turns_taken;
    struct room_queue awaiting_turn, awaiting_log;
    uint64_t logs_read;
};

struct takeovers *takeovers_create(struct owned_rooms *rooms) {
    struct takeovers *takeovers = alloc_zeroed(1, sizeof *takeovers);
    takeovers->rooms = rooms;
    return takeovers;
}

static void forget_seekers(void *value, void *context) {
    (void)context;
    struct owned_room *room = value;
    seekers_free(&room->seekers);
    seekers_free(&room->claimant);
}

void takeovers_destroy(struct takeovers *takeovers) {
    map_each(&takeovers->rooms->by_code, forget_seekers, NULL);
    seekers_free(&takeovers->answered);
    room_queue_free(&takeovers->awaiting_turn);
    room_queue_free(&takeovers->awaiting_log);
    free(takeovers);
}

static void answer(struct owned_rooms *rooms, struct seeker **seekers, const char *node) {
    seekers_answer(seekers, node, &rooms->takeovers->answered);
    rooms->cluster->has_work = true;
}

static struct owned_room *begin_seeking(struct owned_rooms *rooms, const char *code) {
    rooms->takeovers->count++;
    return owned_room_add(rooms, code);
}

static void end_seeking(struct owned_room *room) {
    room->rooms->takeovers->count--;
    room->rooms->takeovers->turns_taken -= room->has_turn;
    room->has_turn = false;
}

static void give_up(struct owned_room *room, const char *node) {
    end_seeking(room);
    answer(room->rooms, &room->seekers, node);
    owned_room_free(room);
}

static void take_deed(struct link_call *call, const json_t *answer);

static void read_deed(struct owned_room *room, call_done *done) {
    char subject[SUBJECT_SIZE];
    stream_read_last(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                     owned_rooms_write_subject(room->code, subject), done);
}

/* Frees the room, and looks for it afresh if anyone waits. */
static void start_over(struct owned_room *room) {
    struct owned_rooms *rooms = room->rooms;
    struct seeker *seekers = room->seekers;
    struct payer payer = room->seeker_payer;
    if (room->stage == ROOM_SOUGHT)
        end_seeking(room);
    owned_room_free(room);
    if (!seekers)
        return;
    room = begin_seeking(rooms, seekers->code);
    room->seekers = seekers;
    room->seeker_payer = payer;
    read_deed(room, take_deed);
}

static void open_room(struct owned_room *room) {
    end_seeking(room);
    room->stage = ROOM_OPEN;
    if (room->copy.match[0])
        map_add_text(&room->rooms->by_match, room->copy.match, room);
    listings_put_room(room->rooms->cluster->listings, room->code, NULL);
}

static void hand_to_hub(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    struct room_copy *copy = &room->copy;
    open_room(room);
    /* The old owner may have died between storing the end of a match and filing its result. */
    if (copy->result.length)
        filings_add_result(room);
    if (!room_copy_has_room(copy)) {
        filings_add_ending(room);
        return;
    }
    bool is_sound = hub_wake_room(cluster->hub, room->code, buffer_text(&copy->state),
                                  &copy->journal, room->seeker_payer);
    answer(room->rooms, &room->seekers, is_sound ? cluster->node : "");
    if (!is_sound) {
        room_change(room, (struct room_change){.kind = CHANGE_IN_LEDGER});
        filings_add_ending(room);
    }
}

/* For a room whose deed names this node, and whose copy is complete. */
static void settle_in(struct owned_room *room, bool is_in_subject) {
    bool has_room = room_copy_has_room(&room->copy);
    room->stage = ROOM_ARRIVING;
    room->journal_sent = room->copy.journal.length;
    if (has_room && owned_rooms_use_log(room->rooms)) {
        drafts_move_to_log(room);
        return;
    }
    if (has_room && !is_in_subject)
        subject_rewrite(room);
    hand_to_hub(room);
}

static void take_from_log(struct owned_room *room) {
    struct owned_rooms *rooms = room->rooms;
    /* This node's own holds no room that is not in its memory. */
    const struct log_contents *log = node_is(rooms->cluster, room->former_log)
                                         ? &(struct log_contents){0}
                                         : dead_logs_get(rooms->dead_logs, room->former_log);
    if (!log) {
        room_queue_add(&rooms->takeovers->awaiting_log, room);
        return;
    }
    const struct room_copy *copy = log_contents_find(log, room->code);
    room_copy_assign(&room->copy, copy ? copy : &(struct room_copy){0});
    settle_in(room, false);
}

static void take_record(struct link_call *call, const json_t *answer) {
    struct owned_room *room = CONTAINER_OF(call, struct owned_room, call);
    uint64_t sequence = stream_answer_sequence(answer);
    if (sequence == 0 || sequence > room->append.last) {
        start_over(room);
    } else if (sequence == room->append.last && room->former_log[0]) {
        take_from_log(room);
    } else if (sequence == room->append.last) {
        settle_in(room, true);
    } else {
        json_t *record = stream_answer_record(answer);
        /* A record that was sent twice may have been stored twice. */
        if (strcmp(json_text_at(record, "id"), room->folded_id) != 0)
            subject_fold(room, record);
        text_copy(room->folded_id, sizeof room->folded_id, json_text_at(record, "id"));
        json_decref(record);
        stream_read_next(call->link, call, ROOMS_STREAM, room->append.publish.subject, sequence + 1,
                         take_record);
    }
}

static void take_ownership(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (!stored) {
        start_over(room);
    } else if (room->former_log[0]) {
        take_from_log(room);
    } else {
        room->has_changes_in_subject = true;
        stream_read_next(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                         append->publish.subject, 1, take_record);
    }
}

/* The ledger is asked again once the deed is ours, since another node may have woken the room and
 * put it back to rest meanwhile. */
static void wake_from_ledger(void *cluster, uint64_t serial, const json_t *answer) {
    struct owned_room *room = owned_room_find(cluster, serial);
    if (!room)
        return;
    struct room_copy *copy = &room->copy;
    room_copy_apply(copy, change_with_text(CHANGE_OF_MATCH, json_text_at(answer, "match")));
    room_copy_apply(copy, change_with_text(CHANGE_OF_ROWS, json_text_at(answer, "journal")));
    room_copy_apply(copy, change_with_text(CHANGE_OF_STATE, json_text_at(answer, "state")));
    copy->in_ledger = copy->state.length > 0;
    settle_in(room, false);
}

static void look_in_ledger(struct owned_room *room,
                           void (*done)(void *cluster, uint64_t serial, const json_t *answer)) {
    struct cluster *cluster = room->rooms->cluster;
    ledger_query(cluster->ledger, "load_room", json_pack("{ss}", "code", room->code),
                 (struct store_reply){done, cluster, room->serial}, true);
}

static void take_empty_subject(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (stored)
        look_in_ledger(room, wake_from_ledger);
    else
        start_over(room);
}

/* The ledger has no such room. But another node may have just woken it, and finishing a match
 * deletes the ledger's copy. So the room's subject is read once more. */
static void take_second_look(struct link_call *call, const json_t *answer) {
    if (stream_answer_sequence(answer))
        take_deed(call, answer);
    else
        give_up(CONTAINER_OF(call, struct owned_room, call), "");
}

static void take_ledger_answer(void *cluster, uint64_t serial, const json_t *answer) {
    struct owned_room *room = owned_room_find(cluster, serial);
    if (room && json_object_get(answer, "error"))
        read_deed(room, take_second_look);
    else if (room)
        subject_send_deed(room, "", true, take_empty_subject);
}

static void take_deed(struct link_call *call, const json_t *answer) {
    struct owned_room *room = CONTAINER_OF(call, struct owned_room, call);
    struct cluster *cluster = room->rooms->cluster;
    json_t *deed = stream_answer_record(answer);
    const char *owner = json_text_at(deed, "node");
    room->append.last = stream_answer_sequence(answer);
    text_copy(room->former_log, sizeof room->former_log, json_text_at(deed, "log"));
    if (room->append.last == 0)
        look_in_ledger(room, take_ledger_answer);
    else if (*owner && !node_is(cluster, owner) && directory_is_alive(cluster->directory, owner))
        give_up(room, owner);
    else
        room_queue_add(&room->rooms->takeovers->awaiting_turn, room);
    json_decref(deed);
}

void takeover_adopt(struct owned_rooms *rooms, const char *code) {
    if (!map_get_text(&rooms->by_code, code))
        read_deed(begin_seeking(rooms, code), take_deed);
}

void takeover_seek(struct owned_rooms *rooms, struct seeker seeker, struct payer payer) {
    takeover_adopt(rooms, seeker.code);
    struct owned_room *room = map_get_text(&rooms->by_code, seeker.code);
    room->seeker_payer = payer;
    seekers_add(&room->seekers, seeker);
    if (room->stage == ROOM_OPEN)
        answer(rooms, &room->seekers, rooms->cluster->node);
}

const char *takeover_known_owner(struct owned_rooms *rooms, const char *code) {
    const struct owned_room *room = map_get_text(&rooms->by_code, code);
    if (room)
        return room->stage == ROOM_OPEN ? rooms->cluster->node : NULL;
    return listings_find_owner(rooms->cluster->listings, code);
}

static void take_claim(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    struct owned_rooms *rooms = room->rooms;
    answer(rooms, &room->claimant, stored ? rooms->cluster->node : "");
    if (!stored) {
        start_over(room);
        return;
    }
    open_room(room);
    answer(rooms, &room->seekers, "");
    if (room->place == IN_LOG)
        drafts_add_empty(room);
    else if (owned_rooms_use_log(rooms))
        drafts_move_to_log(room);
}

/* Nobody races for a code that was drawn at random. */
static void claim_unless_in_ledger(void *cluster, uint64_t serial, const json_t *answer) {
    struct owned_room *room = owned_room_find(cluster, serial);
    if (!room)
        return;
    if (!json_object_get(answer, "error")) {
        take_claim(&room->append, false);
        return;
    }
    room->place = owned_rooms_use_log(room->rooms) ? IN_LOG : IN_SUBJECT;
    subject_send_deed(room, room->place == IN_LOG ? room->rooms->cluster->node : "", false,
                      take_claim);
}

void takeover_claim(struct owned_rooms *rooms, struct seeker seeker) {
    if (map_get_text(&rooms->by_code, seeker.code)) {
        struct seeker *refused = NULL;
        seekers_add(&refused, seeker);
        answer(rooms, &refused, "");
        return;
    }
    struct owned_room *room = begin_seeking(rooms, seeker.code);
    seekers_add(&room->claimant, seeker);
    look_in_ledger(room, claim_unless_in_ledger);
}

size_t takeovers_count(const struct takeovers *takeovers) {
    return takeovers->count;
}

static void retry_logs(struct takeovers *takeovers) {
    struct room_queue waiting = takeovers->awaiting_log;
    takeovers->awaiting_log = (struct room_queue){0};
    takeovers->logs_read = dead_logs_count_read(takeovers->rooms->dead_logs);
    for (struct owned_room *room; (room = room_queue_take(&waiting, takeovers->rooms));)
        take_from_log(room);
    room_queue_free(&waiting);
}

void takeovers_run(struct takeovers *takeovers) {
    struct owned_rooms *rooms = takeovers->rooms;
    struct owned_room *room;
    if (takeovers->logs_read != dead_logs_count_read(rooms->dead_logs))
        retry_logs(takeovers);
    while ((room = room_queue_take(&rooms->settled, rooms)))
        (room->stage == ROOM_RELEASED ? start_over : hand_to_hub)(room);
    while (takeovers->turns_taken < TAKEOVERS_AT_ONCE && !rooms->cluster->leaving &&
           (room = room_queue_take(&takeovers->awaiting_turn, rooms))) {
        takeovers->turns_taken++;
        room->has_turn = true;
        subject_send_deed(room, room->former_log, true, take_ownership);
    }
    seekers_tell(&takeovers->answered, rooms->cluster);
}
