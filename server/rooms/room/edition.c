#include "rooms/room/edition.h"

#include "rooms/room/ending.h"

static const struct game *find_offered(const struct room *room) {
    const struct game *game = room->next.game;
    return game->edition && !room->table ? registry_find_game(room->hub->settings.games, game->id)
                                         : game;
}

void edition_keep(const struct room *room) {
    const struct edition_port *editions = &room->hub->ports.editions;
    if (room->next.game->edition && editions->keep)
        editions->keep(editions->self, room->next.game);
}

/* A match has its seats until the next one starts. */
static void note_other_rules(struct room *room) {
    if (!room->play.match)
        ending_make_way(room);
    room_mark(room, CHANGE_ROOM | CHANGE_UNSAVED);
}

void edition_settle_restored(struct room *room, const char *saved_edition) {
    const char *edition = room->next.game->edition;
    if (edition && strcmp(edition, saved_edition) == 0)
        edition_follow(room);
    else
        note_other_rules(room);
}

void edition_follow(struct room *room) {
    const struct game *offered = find_offered(room);
    if (!offered || offered == room->next.game)
        return;
    room_set_next(room, game_choice_carry_over(offered, room->next.options));
    note_other_rules(room);
}

bool edition_check_offered(const struct room *room, struct refusal *why) {
    return find_offered(room) ||
           refuse(why, "unknown_game", "game", "this server no longer has %s: choose another game",
                  room->next.game->id);
}
