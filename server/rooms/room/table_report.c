#include "rooms/room/table_report.h"

#include "rooms/common/storage.h"
#include "rooms/play/progress.h"
#include "rooms/room/table.h"

/* A room forgets a deleted player, but its match does not. */
static json_t *list_comers(const struct room *room) {
    if (room->play.match)
        return progress_list_comers(&room->play);
    json_t *came = json_array();
    FOR_EACH_PERSON(person, room)
        if (person->came)
            json_array_append_new(came, json_string(person->player->id));
    return came;
}

/* Before the match, staying is all that counts. */
static json_t *list_places(const struct room *room) {
    if (room->play.match)
        return progress_list_places(&room->play);
    json_t *places = json_array();
    FOR_EACH_PERSON(person, room)
        if (person->came)
            json_array_append_new(places, json_integer(person->has_left ? 2 : 1));
    return places;
}

json_t *table_report_describe(const struct room *room) {
    json_t *report = json_pack("{ss ss so so so sb}", "room", room->code, "state",
                               room->table->started ? "playing" : "gathering", "came",
                               list_comers(room), "places", list_places(room), "progress",
                               progress_describe(&room->play), "void", false);
    if (play_is_on(&room->play))
        json_object_set_new(report, "ends_at",
                            json_integer(hub_unix_ms(room->hub) + table_ends_in_ms(room)));
    return report;
}

void table_report_write(struct hub *hub, json_t *reports,
                        void (*answered)(void *hub, uint64_t id, const json_t *answer)) {
    storage_write(hub, "report_tables",
                  json_pack("{so sI}", "tables", reports, "at", (json_int_t)hub_unix_ms(hub)),
                  answered, 0);
}

/* Takes `report`. `why` may be NULL. */
static void write_last(struct hub *hub, json_t *report, const char *why) {
    json_object_update_new(report,
                           json_pack("{ss sb ss*}", "state", "over", "void", true, "why", why));
    table_report_write(hub, json_pack("[o]", report), NULL);
}

void table_report_void(struct hub *hub, const char *code, const struct room *room) {
    write_last(hub, room ? table_report_describe(room) : json_pack("{ss}", "room", code),
               room && room->voided ? "game_failed" : NULL);
}

void table_report_call_off(struct hub *hub, const char *code, const char *game) {
    write_last(hub, json_pack("{ss}", "room", code),
               registry_find_game(hub->settings.games, game) ? "game_changed" : "unknown_game");
}
