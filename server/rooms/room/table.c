#include "rooms/room/table.h"

void table_end(struct room *room, const char *over) {
    const struct table_port *port = &room->hub->ports.tables;
    if (!room->table || room->table->stage == TABLE_ENDED)
        return;
    room->table->stage = TABLE_ENDED;
    room_mark(room, CHANGE_STATE | CHANGE_UNSAVED);
    if (port->ended)
        port->ended(port->self, room->code, room->table->tag, over);
}
