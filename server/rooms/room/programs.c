#include "rooms/room/programs.h"

static bool plays(const struct member *member) {
    return !member->is_bot && (member->wants_seat || member->seat != NO_SEAT);
}

int programs_count(const struct room *room) {
    int count = 0;
    FOR_EACH_MEMBER(member, room)
        count += plays(member) && member->person->player->program;
    return count;
}

bool programs_suit(const struct room *room, const struct identity *player) {
    FOR_EACH_MEMBER(member, room) {
        bool is_program = member->person->player->program;
        if (player->program ? !is_program && plays(member) : is_program)
            return false;
    }
    return true;
}
