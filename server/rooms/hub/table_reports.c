#include "rooms/hub/table_reports.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "rooms/common/storage.h"
#include "rooms/room/announce.h"
#include "rooms/room/people.h"
#include "rooms/room/presence.h"
#include "rooms/room/table_report.h"

static struct room *find_unfinished(const struct hub *hub, const char *code) {
    struct room *room = code ? room_find(hub, code) : NULL;
    return room && room->table && !room->play.over ? room : NULL;
}

static void put_out(struct room *room, const char *player_id) {
    struct person *person = room ? people_find(room, player_id) : NULL;
    if (!person || person->removed)
        return;
    people_bar(person, false);
    room_mark(room, CHANGE_STATE | CHANGE_UNSAVED);
    if (person->member && !person->member->covered) {
        announce_left(person->member, "kicked");
        presence_leave(person->member);
    }
}

static void follow_answer(void *owner, uint64_t id, const json_t *answer) {
    (void)id;
    struct hub *hub = owner;
    if (hub->stopping)
        return;
    hub_read_clock(hub);
    size_t index;
    json_t *entry;
    json_array_foreach(json_object_get(answer, "close"), index, entry) {
        struct room *room = find_unfinished(hub, json_string_value(entry));
        if (room) {
            room->table->called_off = true;
            room_mark(room, CHANGE_STATE);
        }
    }
    json_array_foreach(json_object_get(answer, "remove"), index, entry)
        put_out(find_unfinished(hub, json_text_at(entry, "room")), json_text_at(entry, "player"));
}

static void write_reports(struct timer *timer) {
    struct hub *hub = CONTAINER_OF(timer, struct hub, table_report_timer);
    table_report_write(hub, hub->table_reports, follow_answer);
    hub->table_reports = NULL;
}

void table_reports_add(struct room *room) {
    struct hub *hub = room->hub;
    if (!hub->table_reports) {
        hub->table_reports = json_array();
        hub_set_timer(hub, &hub->table_report_timer, 0, write_reports);
    }
    json_array_append_new(hub->table_reports, table_report_describe(room));
    outbox_weigh(&hub->outbox, WRITE_WEIGHT);
}
