#include "cluster/rooms/log_removal.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/directory/directory.h"
#include "cluster/rooms/dead_logs.h"

#include <stdlib.h>

struct log_removal {
    struct owned_rooms *rooms;
    struct link_call call;
    json_t *streams;     /* Still to be looked at. */
    char node[ID_SIZE];  /* Whose log is in hand, or "". */
    struct buffer codes; /* Of its rooms whose deeds are still to be read. */
};

struct log_removal *log_removal_create(struct owned_rooms *rooms) {
    struct log_removal *removal = alloc_zeroed(1, sizeof *removal);
    removal->rooms = rooms;
    return removal;
}

void log_removal_destroy(struct log_removal *removal) {
    link_cancel(&removal->call);
    json_decref(removal->streams);
    buffer_free(&removal->codes);
    free(removal);
}

static void put_log_aside(struct link_call *call, const json_t *answer) {
    (void)answer;
    struct log_removal *removal = CONTAINER_OF(call, struct log_removal, call);
    removal->node[0] = '\0';
    buffer_free(&removal->codes);
}

static void take_deed(struct link_call *call, const json_t *answer);

static void check_next_room(struct log_removal *removal) {
    struct link *link = removal->rooms->cluster->link;
    char name[SUBJECT_SIZE];
    if (removal->codes.length == 0) {
        names_write_log(removal->node, name);
        stream_delete(link, &removal->call, name, put_log_aside);
        return;
    }
    removal->codes.length -= ROOM_CODE_SIZE;
    owned_rooms_write_subject(removal->codes.data + removal->codes.length, name);
    stream_read_last(link, &removal->call, ROOMS_STREAM, name, take_deed);
}

static void take_deed(struct link_call *call, const json_t *answer) {
    struct log_removal *removal = CONTAINER_OF(call, struct log_removal, call);
    json_t *deed = stream_answer_record(answer);
    /* While it is the owner, a deed that names its log may still be on its way. */
    if (strcmp(json_text_at(deed, "log"), removal->node) == 0 ||
        strcmp(json_text_at(deed, "node"), removal->node) == 0)
        put_log_aside(call, NULL);
    else
        check_next_room(removal);
    json_decref(deed);
}

static void add_code(void *room, void *codes) {
    buffer_append(codes, ((const struct logged_room *)room)->code, ROOM_CODE_SIZE);
}

static void choose_log(struct log_removal *removal) {
    struct cluster *cluster = removal->rooms->cluster;
    for (; !removal->node[0] && json_array_size(removal->streams);
         json_array_remove(removal->streams, 0)) {
        const char *stream = json_string_value(json_array_get(removal->streams, 0));
        if (!stream || strlen(stream) != LOG_NAME_SIZE - 1)
            continue;
        const char *node = stream + strlen(LOG_STREAMS);
        if (!directory_is_alive(cluster->directory, node) &&
            node_is(cluster, directory_choose(cluster->directory, node)))
            text_copy(removal->node, sizeof removal->node, node);
    }
}

void log_removal_run(struct log_removal *removal) {
    if (removal->call.id)
        return;
    choose_log(removal);
    const struct log_contents *log =
        removal->node[0] ? dead_logs_get(removal->rooms->dead_logs, removal->node) : NULL;
    if (!log)
        return;
    map_each((struct map *)&log->rooms, add_code, &removal->codes);
    check_next_room(removal);
}

static void take_streams(struct link_call *call, const json_t *answer) {
    struct log_removal *removal = CONTAINER_OF(call, struct log_removal, call);
    json_decref(removal->streams);
    removal->streams = json_deep_copy(json_object_get(answer, "streams"));
}

void log_removal_begin(struct log_removal *removal) {
    if (!removal->call.id && !removal->node[0])
        stream_list_names(removal->rooms->cluster->link, &removal->call, LOG_SUBJECTS "*",
                          take_streams);
}
