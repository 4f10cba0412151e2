/* A table that nobody has joined is only a row in the store, and has to be woken to end. */
#include "base/json_read.h"
#include "rooms/common/storage.h"
#include "rooms/hub/waking.h"
#include "rooms/room/table_report.h"

static void table_loaded(void *owner, uint64_t packed_code, const json_t *answer) {
    struct hub *hub = owner;
    char code[sizeof packed_code];
    memcpy(code, &packed_code, sizeof code);
    /* A cluster names the node that has the room. */
    if (hub->stopping || room_find(hub, code) ||
        (json_text_at(answer, "node")[0] && json_object_get(answer, "error")))
        return;
    hub_read_clock(hub);
    struct refusal why;
    if (storage_check_answer(answer, &why) ? !waking_begin(hub, answer, hub->payer)
                                           : strcmp(why.code, "no_such_room") == 0)
        table_report_void(hub, code, NULL);
}

void hub_tend_table(struct hub *hub, const char *code) {
    char padded[sizeof(uint64_t)] = {0};
    _Static_assert(ROOM_CODE_SIZE <= sizeof padded, "a code fits a reply's id");
    if (hub->stopping || !hub_parse_code(code, padded) || room_find(hub, padded) ||
        map_get_text(&hub->waking_rooms, padded))
        return;
    uint64_t packed_code;
    memcpy(&packed_code, padded, sizeof packed_code);
    storage_load_room(hub, padded, (struct payer){0}, table_loaded, packed_code);
}
