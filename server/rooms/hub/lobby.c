#include "rooms/hub/lobby.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "games/registry.h"
#include "rooms/room/announce.h"
#include "rooms/room/programs.h"
#include "rooms/room/seats.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { CURSOR_SIZE = 32 };

static size_t count_before(const struct lobby *lobby, const struct lobby_place *place) {
    size_t low = 0, high = lobby->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const struct lobby_place *other = &lobby->entries[middle].place;
        if (other->created_at != place->created_at ? other->created_at < place->created_at
                                                   : strcmp(other->code, place->code) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct lobby_entry *insert_entry(struct lobby *lobby, size_t at) {
    if (lobby->count == lobby->capacity) {
        lobby->capacity = 2 * lobby->capacity + LOBBY_USUAL_PAGE;
        lobby->entries = alloc_resized(lobby->entries, lobby->capacity, sizeof *lobby->entries);
    }
    struct lobby_entry *entry = &lobby->entries[at];
    memmove(entry + 1, entry, (lobby->count++ - at) * sizeof *entry);
    return entry;
}

/* False if the lobby shows just that already. */
static bool put_card(struct lobby *lobby, const struct room_card *card, struct room *room) {
    struct lobby_place place = {.created_at = card->created_at};
    text_copy(place.code, sizeof place.code, card->code);
    size_t at = count_before(lobby, &place);
    bool listed = at < lobby->count && lobby->entries[at].place.created_at == place.created_at &&
                  strcmp(lobby->entries[at].place.code, place.code) == 0;
    struct lobby_entry *entry = listed ? &lobby->entries[at] : NULL;
    if (entry ? card->text && entry->room == room && strcmp(entry->card, card->text) == 0
              : !card->text)
        return false;
    if (entry)
        free(entry->card);
    else
        entry = insert_entry(lobby, at);
    if (card->text) {
        *entry = (struct lobby_entry){.place = place, .card = alloc_text(card->text), .room = room};
        text_copy(entry->game, sizeof entry->game, card->game);
    } else {
        memmove(entry, entry + 1, (--lobby->count - at) * sizeof *entry);
    }
    lobby->version++;
    return true;
}

static void write_card(const struct room *room, struct buffer *out) {
    json_write_object(out, NULL);
    json_write_text(out, "code", room->code);
    json_write_text(out, "title", room->title);
    announce_write_game(room, out);
    json_write_text(out, "host", room->host->person->player->name);
    if (room->host->person->player->program)
        json_write_bool(out, "host_program", true);
    int programs = programs_count(room);
    if (programs)
        json_write_int(out, "programs", programs);
    json_write_int(out, "players", seats_count_taken(room));
    json_write_int(out, "online", seats_count_online(room));
    json_write_int(out, "capacity", room_terms(room)->max_seats);
    json_write_text(out, "phase", announce_phase(room));
    json_write_bool(out, "password", room->password);
    json_write_bool(out, "locked", room->locked);
    json_end_object(out);
}

static void write_preview(const struct room *room, bool may_name, struct buffer *out) {
    if (room->is_private || room->password)
        return;
    json_write_object(out, NULL);
    json_write_text(out, "game", room_game(room)->id);
    json_write_text(out, "title", room->namesake && !may_name ? "" : room->title);
    json_write_bool(out, "namesake", room->namesake);
    json_end_object(out);
}

bool hub_preview_room(struct hub *hub, const char *code, struct buffer *out) {
    const struct room *room = room_find(hub, code);
    if (room)
        write_preview(room, true, out);
    return room != NULL;
}

static void show(struct room *room, bool listed) {
    const struct lobby_port *port = &room->hub->ports.lobby;
    struct buffer text = {0}, preview = {0};
    if (listed)
        write_card(room, &text);
    struct room_card card = {room->code, room_game(room)->id, room->created_at,
                             listed ? buffer_text(&text) : NULL, NULL};
    if (put_card(room->hub->lobby, &card, room) && port->show) {
        /* The port hears no more of a room that is not listed, not even of a ban. */
        write_preview(room, listed, &preview);
        card.preview = preview.length ? buffer_text(&preview) : NULL;
        port->show(port->self, &card);
    }
    buffer_free(&preview);
    buffer_free(&text);
}

void lobby_settle(struct room *room) {
    bool expected = false;
    FOR_EACH_MEMBER(member, room)
        expected |= member->listener || timer_is_set(&member->hold);
    show(room, expected && room->host && !room->is_private);
}

void lobby_remove(struct room *room) {
    show(room, false);
}

void hub_show_room(struct hub *hub, const struct room_card *card) {
    if (!room_find(hub, card->code))
        put_card(hub->lobby, card, NULL);
}

void lobby_free(struct lobby *lobby) {
    for (size_t i = 0; i < lobby->count; i++)
        free(lobby->entries[i].card);
    free(lobby->entries);
    free(lobby);
}

bool lobby_read_page(const struct registry *games, const char *game, const char *cursor, int limit,
                     struct lobby_page *page, struct refusal *why) {
    *page = (struct lobby_page){.before.created_at = INT64_MAX, .limit = limit};
    if (game && *game) {
        page->game = registry_require_game(games, game, why);
        if (!page->game)
            return false;
    }
    if (!cursor || !*cursor)
        return true;
    char *rest;
    page->before.created_at = strtoll(cursor, &rest, 10);
    return (rest != cursor && *rest == '.' && hub_parse_code(rest + 1, page->before.code)) ||
           refuse(why, "bad_field", "cursor", "\"cursor\" must be the \"next\" of an earlier page");
}

void lobby_write_page(const struct lobby *lobby, const struct lobby_page *page,
                      struct buffer *out) {
    const struct lobby_place *last = NULL;
    char next[CURSOR_SIZE] = "";
    int written = 0;
    json_write_array(out, "rooms");
    for (size_t i = count_before(lobby, &page->before); i-- > 0;) {
        const struct lobby_entry *entry = &lobby->entries[i];
        if (page->game && strcmp(page->game->id, entry->game) != 0)
            continue;
        if (last && written == page->limit) {
            snprintf(next, sizeof next, "%" PRId64 ".%s", last->created_at, last->code);
            break;
        }
        json_write_raw(out, NULL, entry->card, strlen(entry->card));
        last = &entry->place;
        written++;
    }
    json_end_array(out);
    json_write_text(out, "next", *next ? next : NULL);
}

bool hub_write_lobby(struct hub *hub, const char *game, const char *cursor, int limit,
                     struct buffer *out, struct refusal *why) {
    struct lobby_page page;
    if (!lobby_read_page(hub->settings.games, game, cursor, limit, &page, why))
        return false;
    lobby_write_page(hub->lobby, &page, out);
    return true;
}
