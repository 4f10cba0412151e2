#include "rooms/lobby.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/registry.h"
#include "rooms/announce.h"
#include "rooms/commands.h"
#include "rooms/seats.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WATCH_INTERVAL_MS = 1000, USUAL_PAGE = 12, CURSOR_SIZE = 32 };

struct page {
    const struct game *game;
    struct lobby_place before;
    int limit;
};

struct lobby_watch {
    struct client *client;
    struct page page;
    uint64_t version;
    char sent_hash[TOKEN_HASH_SIZE];
    struct task check;
};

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
        lobby->capacity = 2 * lobby->capacity + USUAL_PAGE;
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
    if (card->text)
        *entry = (struct lobby_entry){place, registry_find_game(card->game), alloc_text(card->text),
                                      room};
    else
        memmove(entry, entry + 1, (--lobby->count - at) * sizeof *entry);
    lobby->version++;
    return true;
}

static const struct game *game_on_show(const struct room *room) {
    return room->match ? room->match->game : room->plan.game;
}

static void write_card(const struct room *room, struct buffer *out) {
    json_write_object(out, NULL);
    json_write_text(out, "code", room->code);
    json_write_text(out, "title", room->title);
    announce_write_game(room, out);
    json_write_text(out, "host", room->host->player->name);
    json_write_int(out, "players", seats_count_taken(room));
    json_write_int(out, "capacity", room_terms(room)->max_seats);
    json_write_text(out, "phase", announce_phase(room));
    json_write_bool(out, "password", room->password);
    json_write_bool(out, "locked", room->locked);
    json_end_object(out);
}

void lobby_update(struct room *room, bool listed) {
    const struct lobby_port *port = &room->hub->ports.lobby;
    struct buffer text = {0};
    if (listed)
        write_card(room, &text);
    struct room_card card = {room->code, game_on_show(room)->id, room->created_at,
                             listed ? buffer_text(&text) : NULL};
    if (put_card(&room->hub->lobby, &card, room) && port->show)
        port->show(port->self, &card);
    buffer_free(&text);
}

void hub_show_room(struct hub *hub, const struct room_card *card) {
    if (!room_find(hub, card->code))
        put_card(&hub->lobby, card, NULL);
}

void lobby_free(struct lobby *lobby) {
    for (size_t i = 0; i < lobby->count; i++)
        free(lobby->entries[i].card);
    free(lobby->entries);
}

static bool read_page(const char *game, const char *cursor, int limit, struct page *page,
                      struct refusal *why) {
    *page = (struct page){.before.created_at = INT64_MAX, .limit = limit};
    if (game && *game) {
        page->game = plan_find_game(game, why);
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

static void write_page(const struct lobby *lobby, const struct page *page, struct buffer *out) {
    const struct lobby_place *last = NULL;
    char next[CURSOR_SIZE] = "";
    int written = 0;
    json_write_array(out, "rooms");
    for (size_t i = count_before(lobby, &page->before); i-- > 0;) {
        const struct lobby_entry *entry = &lobby->entries[i];
        if (page->game && page->game != entry->game)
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
    struct page page;
    if (!read_page(game, cursor, limit, &page, why))
        return false;
    write_page(&hub->lobby, &page, out);
    return true;
}

static void send_if_changed(struct lobby_watch *watch) {
    struct hub *hub = watch->client->hub;
    struct buffer fields = {0};
    char hash[TOKEN_HASH_SIZE];
    write_page(&hub->lobby, &watch->page, &fields);
    token_hash(buffer_text(&fields), hash);
    if (strcmp(hash, watch->sent_hash) != 0) {
        json_write_raw(outbox_begin(&hub->outbox, "lobby"), NULL, fields.data, fields.length);
        client_send(watch->client);
        memcpy(watch->sent_hash, hash, sizeof hash);
    }
    watch->version = hub->lobby.version;
    buffer_free(&fields);
}

static void check_page(struct task *task) {
    struct lobby_watch *watch = CONTAINER_OF(task, struct lobby_watch, check);
    struct hub *hub = watch->client->hub;
    if (watch->version != hub->lobby.version)
        send_if_changed(watch);
    hub_set_task(hub, task, &watch->client->payer, WATCH_INTERVAL_MS, check_page);
}

void lobby_unwatch(struct client *client) {
    if (!client->watch)
        return;
    scheduler_cancel(&client->hub->scheduler, &client->watch->check);
    free(client->watch);
    client->watch = NULL;
}

enum outcome command_watch_lobby(struct client *client, const json_t *message,
                                 struct refusal *why) {
    const char *game = NULL, *cursor = NULL;
    int limit = USUAL_PAGE;
    struct page page;
    if (!json_read_text(message, "game", OPTIONAL, &game, why) ||
        !json_read_text(message, "cursor", OPTIONAL, &cursor, why) ||
        !json_read_int(message, "limit", OPTIONAL, 1, LOBBY_MAX_PAGE, &limit, why) ||
        !read_page(game, cursor, limit, &page, why))
        return OUTCOME_REFUSED;
    lobby_unwatch(client);
    client->watch = alloc_zeroed(1, sizeof *client->watch);
    *client->watch = (struct lobby_watch){.client = client, .page = page};
    send_if_changed(client->watch);
    hub_set_task(client->hub, &client->watch->check, &client->payer, WATCH_INTERVAL_MS, check_page);
    return OUTCOME_DONE;
}
