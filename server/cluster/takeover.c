#include "cluster/takeover.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "cluster/directory.h"
#include "cluster/ledger.h"

#include <stdlib.h>

enum { SWEEP_SOON_MS = 300, SWEEP_EVERY_MS = 60000, ADOPTIONS_AT_ONCE = 32 };

struct seeker {
    struct seeker *next;
    struct store_reply reply;
    json_t *answer;
};

void seekers_free(struct seeker *list) {
    for (struct seeker *next; list; list = next) {
        next = list->next;
        json_decref(list->answer);
        free(list);
    }
}

static void add_seeker(struct seeker **list, struct store_reply reply, json_t *answer) {
    struct seeker *seeker = alloc_zeroed(1, sizeof *seeker);
    *seeker = (struct seeker){.next = *list, .reply = reply, .answer = answer};
    *list = seeker;
}

/* Takes `answer`. It is given from the top of a turn, never from inside the hub. */
static void answer_later(struct owned_rooms *rooms, struct store_reply reply, json_t *answer) {
    add_seeker(&rooms->answered, reply, answer);
    rooms->cluster->has_work = true;
}

static json_t *refusal_of(const char *code, const char *message) {
    return json_pack("{s{ss ss}}", "error", "code", code, "message", message);
}

/* `node` is "" for a room that does not exist. */
static json_t *whereabouts(const struct cluster *cluster, const char *code, const char *node) {
    json_t *answer = node_is(cluster, node) ? json_object()
                                            : refusal_of("no_such_room", "no room has that code");
    json_object_update_new(answer, json_pack("{ss ss}", "code", code, "node", node));
    return answer;
}

static void answer_seekers(struct owned_room *room, const char *node) {
    for (const struct seeker *seeker = room->seekers; seeker; seeker = seeker->next)
        answer_later(room->rooms, seeker->reply,
                     whereabouts(room->rooms->cluster, room->code, node));
    seekers_free(room->seekers);
    room->seekers = NULL;
}

static void give_up(struct owned_room *room, const char *node) {
    room->rooms->seeking--;
    answer_seekers(room, node);
    owned_room_free(room);
}

static void take_last_record(struct link_call *call, const json_t *answer);

static const char *subject_of(const struct owned_room *room, char subject[SUBJECT_SIZE]) {
    snprintf(subject, SUBJECT_SIZE, ROOM_SUBJECTS "%s", room->code);
    return subject;
}

static void look_for(struct owned_room *room) {
    char subject[SUBJECT_SIZE];
    stream_read_last(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                     subject_of(room, subject), take_last_record);
}

static struct owned_room *begin_seeking(struct owned_rooms *rooms, const char *code) {
    rooms->seeking++;
    return owned_room_add(rooms, code);
}

static void start_over(struct owned_room *room) {
    struct owned_rooms *rooms = room->rooms;
    struct seeker *seekers = room->seekers;
    char code[ROOM_CODE_SIZE];
    memcpy(code, room->code, sizeof code);
    room->seekers = NULL;
    rooms->seeking -= !room->is_open;
    owned_room_free(room);
    if (!seekers)
        return;
    room = begin_seeking(rooms, code);
    room->seekers = seekers;
    look_for(room);
}

void takeover_room_ended(struct owned_room *room) {
    start_over(room);
}

static void own(struct owned_room *room) {
    room->is_open = true;
    room->rooms->seeking--;
    directory_put_room(room->rooms->cluster->directory, room->code, NULL);
}

static void hand_to_hub(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    own(room);
    if (room->ending || !room->state) {
        owned_room_end(room, ENDING_DELETE);
        return;
    }
    /* The old owner may have died after storing the end of a match, but before writing its result
     * to the ledger. */
    if (room->finish)
        owned_rooms_finish_match(room->rooms, room->finish);
    json_t *stored = json_pack("{ss ss ss?}", "code", room->code, "state", room->state, "journal",
                               room->journal.length ? buffer_text(&room->journal) : NULL);
    bool restored = hub_wake_room(cluster->hub, stored, room->seeker_payer);
    json_decref(stored);
    answer_seekers(room, restored ? cluster->node : "");
    if (!restored)
        owned_room_end(room, ENDING_REST);
}

static void take_record(struct link_call *call, const json_t *answer) {
    struct owned_room *room = CONTAINER_OF(call, struct owned_room, call);
    uint64_t sequence = stream_answer_sequence(answer);
    if (sequence == 0 || sequence > room->append.last) {
        start_over(room);
    } else if (sequence == room->append.last) {
        hand_to_hub(room);
    } else {
        json_t *record = stream_answer_record(answer);
        /* A record that was sent twice may have been stored twice. */
        if (strcmp(json_text_at(record, "id"), room->folded_id) != 0)
            owned_room_fold(room, record);
        text_copy(room->folded_id, sizeof room->folded_id, json_text_at(record, "id"));
        json_decref(record);
        stream_read_next(call->link, call, ROOMS_STREAM, room->append.publish.subject, sequence + 1,
                         take_record);
    }
}

static void append_owner_record(struct owned_room *room, uint64_t last,
                                void (*done)(struct append *append, bool stored)) {
    room->append.last = last;
    json_end_object(owned_room_begin_record(room));
    append_send_alone(room->rooms->cluster->link, &room->append, done);
}

static void take_ownership(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (stored)
        stream_read_next(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                         append->publish.subject, 1, take_record);
    else
        start_over(room);
}

static struct owned_room *find_by_serial(const struct cluster *cluster, uint64_t serial) {
    return map_get(&cluster->rooms->by_serial, &serial, sizeof serial);
}

/* The ledger is asked again once the subject is ours, since another node may have woken the room
 * and put it back to rest meanwhile. */
static void wake_from_ledger(void *cluster, uint64_t serial, const json_t *answer) {
    struct owned_room *room = find_by_serial(cluster, serial);
    if (!room)
        return;
    if (!json_object_get(answer, "error")) {
        json_t *record = json_pack("{ss ss ss sb}", "state", json_text_at(answer, "state"), "match",
                                   json_text_at(answer, "match"), "rows",
                                   json_text_at(answer, "journal"), "shelved", true);
        owned_room_fold(room, record);
        json_decref(record);
        owned_room_rewrite(room);
    }
    hand_to_hub(room);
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
        take_last_record(call, answer);
    else
        give_up(CONTAINER_OF(call, struct owned_room, call), "");
}

static void take_ledger_answer(void *cluster, uint64_t serial, const json_t *answer) {
    struct owned_room *room = find_by_serial(cluster, serial);
    char subject[SUBJECT_SIZE];
    if (room && json_object_get(answer, "error"))
        stream_read_last(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                         subject_of(room, subject), take_second_look);
    else if (room)
        append_owner_record(room, 0, take_empty_subject);
}

static void take_last_record(struct link_call *call, const json_t *answer) {
    struct owned_room *room = CONTAINER_OF(call, struct owned_room, call);
    struct cluster *cluster = room->rooms->cluster;
    uint64_t last = stream_answer_sequence(answer);
    json_t *record = stream_answer_record(answer);
    const char *owner = json_text_at(record, "node");
    if (last == 0)
        look_in_ledger(room, take_ledger_answer);
    else if (*owner && !node_is(cluster, owner) && directory_is_alive(cluster->directory, owner))
        give_up(room, owner);
    else
        append_owner_record(room, last, take_ownership);
    json_decref(record);
}

void takeover_seek(struct owned_rooms *rooms, const char *code, struct payer payer,
                   struct store_reply reply) {
    struct owned_room *room = map_get_text(&rooms->by_code, code);
    if (room && room->is_open && !room->ending) {
        answer_later(rooms, reply, whereabouts(rooms->cluster, code, rooms->cluster->node));
        return;
    }
    if (!room) {
        room = begin_seeking(rooms, code);
        look_for(room);
    }
    room->seeker_payer = payer;
    add_seeker(&room->seekers, reply, NULL);
}

const char *takeover_known_owner(struct owned_rooms *rooms, const char *code) {
    const struct owned_room *room = map_get_text(&rooms->by_code, code);
    if (room)
        return room->is_open && !room->ending ? rooms->cluster->node : NULL;
    return directory_find_owner(rooms->cluster->directory, code);
}

static void refuse_claim(struct owned_rooms *rooms, struct store_reply reply) {
    answer_later(rooms, reply, refusal_of("code_taken", "another room has that code"));
}

static void take_claim(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (stored) {
        own(room);
        answer_seekers(room, "");
        answer_later(room->rooms, room->claim, json_object());
    } else {
        refuse_claim(room->rooms, room->claim);
        start_over(room);
    }
}

/* Nobody races for a code that was drawn at random. */
static void claim_subject(struct owned_room *room) {
    json_end_object(owned_room_begin_record(room));
    append_send(room->rooms->cluster->link, &room->append, take_claim);
}

static void claim_unless_in_ledger(void *cluster, uint64_t serial, const json_t *answer) {
    struct owned_room *room = find_by_serial(cluster, serial);
    if (room && json_object_get(answer, "error"))
        claim_subject(room);
    else if (room)
        take_claim(&room->append, false);
}

void takeover_claim(struct owned_rooms *rooms, const char *code, struct store_reply reply) {
    if (map_get_text(&rooms->by_code, code)) {
        refuse_claim(rooms, reply);
        return;
    }
    struct owned_room *room = begin_seeking(rooms, code);
    room->claim = reply;
    look_in_ledger(room, claim_unless_in_ledger);
}

static void adopt_orphans(struct owned_rooms *rooms) {
    struct cluster *cluster = rooms->cluster;
    for (size_t count; (count = json_array_size(rooms->orphans)) > 0 &&
                       rooms->seeking < ADOPTIONS_AT_ONCE && !cluster->leaving;) {
        const char *code = json_string_value(json_array_get(rooms->orphans, count - 1));
        if (!map_get_text(&rooms->by_code, code))
            look_for(begin_seeking(rooms, code));
        json_array_remove(rooms->orphans, count - 1);
    }
}

void takeover_give_answers(struct owned_rooms *rooms) {
    struct seeker *list = rooms->answered;
    rooms->answered = NULL;
    for (const struct seeker *seeker = list; seeker; seeker = seeker->next)
        seeker->reply.call(seeker->reply.owner, seeker->reply.id, seeker->answer);
    seekers_free(list);
    adopt_orphans(rooms);
}

static void take_subjects(struct link_call *call, const json_t *answer) {
    struct owned_rooms *rooms = CONTAINER_OF(call, struct owned_rooms, listing);
    struct cluster *cluster = rooms->cluster;
    json_decref(rooms->orphans);
    rooms->orphans = json_array();
    const char *subject;
    json_t *count;
    json_object_foreach(json_object_get(json_object_get(answer, "state"), "subjects"), subject,
                        count) {
        char code[ROOM_CODE_SIZE];
        if (hub_parse_code(subject + strlen(ROOM_SUBJECTS), code) &&
            !takeover_known_owner(rooms, code) &&
            node_is(cluster, directory_choose(cluster->directory, code)))
            json_array_append_new(rooms->orphans, json_string(code));
    }
}

static void sweep(struct timer *timer) {
    struct owned_rooms *rooms = CONTAINER_OF(timer, struct owned_rooms, sweep);
    node_set_timer(rooms->cluster, timer, SWEEP_EVERY_MS, sweep);
    stream_measure(rooms->cluster->link, &rooms->listing, ROOMS_STREAM, ROOM_SUBJECTS "*",
                   take_subjects);
}

void takeover_sweep_soon(struct owned_rooms *rooms) {
    node_set_timer(rooms->cluster, &rooms->sweep, SWEEP_SOON_MS, sweep);
}
