#include "rooms/room/recovery.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "games/round_choice.h"
#include "rooms/common/allowances.h"
#include "rooms/common/storage.h"
#include "rooms/play/saved_match.h"
#include "rooms/room/chat.h"
#include "rooms/room/edition.h"
#include "rooms/room/keeping.h"
#include "rooms/room/saved_people.h"
#include "rooms/room/table.h"
#include "rooms/room/table_report.h"

/* After a restart everyone is away, and pages come back in no particular order. */
enum { HOST_SAFE_AFTER_RESTORE_MS = 10000 };

/* A document takes the place of the one before, so it costs less than what is kept. */
enum { REWRITTEN_BYTES_A_STORED_BYTE = 4 };

static void write_room(const struct room *room, int64_t expires_at, struct buffer *out) {
    json_write_object(out, NULL);
    if (expires_at)
        json_write_int(out, "expires_at", expires_at);
    json_write_text(out, "title", room->title);
    json_write_int(out, "created_at", room->created_at);
    json_write_bool(out, "private", room->is_private);
    json_write_bool(out, "locked", room->locked);
    json_write_bool(out, "invited", room->invited);
    json_write_bool(out, "quick", room->quick);
    if (room->voided)
        json_write_bool(out, "voided", true);
    if (room->keeping) {
        json_write_bool(out, "kept", true);
        json_write_bool(out, "rested", room->keeping->has_rested);
        json_write_bool(out, "locked_for_now", room->locked_for_now);
    }
    json_write_text(out, "password_hash", room->password ? room->password->hash : "");
    json_write_text(out, "password_salt", room->password ? room->password->salt : "");

    json_write_text(out, "game", room->next.game->id);
    if (room->next.game->edition)
        json_write_text(out, "edition", room->next.game->edition);
    json_write_value(out, "options", room->next.options);
    if (room->firsts)
        json_write_value(out, "firsts", room->firsts);
    saved_people_write(room, out);
    chat_write(room, out);
    if (room->table)
        table_write(room, out);
    if (room->play.match)
        saved_match_write(&room->play, out);
    json_end_object(out);
}

static void save(struct room *room, bool resting, int64_t expires_at) {
    edition_keep(room);
    struct buffer state = {0};
    write_room(room, expires_at, &state);
    if (state.length > room->saved_bytes)
        outbox_weigh(&room->hub->outbox,
                     (int64_t)(state.length - room->saved_bytes) * STORED_BYTE_WEIGHT);
    storage_save_room(room->hub,
                      &(struct saved_room){.code = room->code,
                                           .state = buffer_text(&state),
                                           .match = room->play.match ? room->play.match_id : "",
                                           .resting = resting});
    room->saved_bytes = state.length;
    buffer_free(&state);
    room->channel.changes &= ~(unsigned)CHANGE_UNSAVED;
}

void recovery_save(struct room *room, bool resting) {
    save(room, resting, 0);
}

void recovery_save_until(struct room *room, int64_t expires_at) {
    save(room, true, expires_at);
}

void recovery_charge(struct room *room) {
    outbox_weigh(&room->hub->outbox, (int64_t)room->saved_bytes * STORED_BYTE_WEIGHT);
    allowances_charge_stored(room->hub, room->saved_bytes / REWRITTEN_BYTES_A_STORED_BYTE);
}

static void read_room(struct room *room, const json_t *saved, struct match *match) {
    room_set_title(room, json_text_at(saved, "title"));
    room_set_password(room, json_text_at(saved, "password_salt"),
                      json_text_at(saved, "password_hash"));
    room->created_at = json_int_at(saved, "created_at");
    room->is_private = json_bool_at(saved, "private");
    room->locked = json_bool_at(saved, "locked");
    room->locked_for_now = json_bool_at(saved, "locked_for_now");
    room->invited = json_bool_at(saved, "invited");
    room->quick = json_bool_at(saved, "quick");
    room->firsts = json_deep_copy(json_object_get(saved, "firsts"));
    if (json_object_get(saved, "table"))
        table_read(room, json_object_get(saved, "table"));
    if (json_object_get(saved, "match"))
        saved_match_read(&room->play, json_object_get(saved, "match"), match);
    else
        match_destroy(match);
    /* Also when a match that was in play cannot be rebuilt. */
    const json_t *saved_match = json_object_get(saved, "match");
    room->voided = json_bool_at(saved, "voided") ||
                   (saved_match && !room->play.match && !json_object_get(saved_match, "over"));
    if (room->play.match)
        match_share_options(room->play.match, room->next.options);
    saved_people_read(room, saved);
    if (json_bool_at(saved, "kept") && room->owner) {
        keeping_begin(room);
        room->keeping->has_rested = json_bool_at(saved, "rested");
    }
    chat_read(room, json_object_get(saved, "chat"));
    room->host_safe_until_ms = room->hub->now_ms + HOST_SAFE_AFTER_RESTORE_MS;
}

const json_t *recovery_new_table(const json_t *saved) {
    return json_object_get(saved, "new_table");
}

/* A table's round was checked against the edition of its day. */
static bool read_table_choice(const struct registry *games, const json_t *description,
                              struct game_choice *choice, struct refusal *why) {
    if (game_choice_read(games, description, NULL, choice, why))
        return true;
    const struct game *game = registry_find_game(games, json_text_at(description, "game"));
    if (!game || !game->edition)
        return false;
    json_t *plain = json_pack("{ss}", "game", game->id);
    struct round_choice round;
    bool chosen = round_choice_read(games, plain, &round, why);
    if (chosen)
        *choice = game_choice_carry_over(game, round.options);
    round_choice_free(&round);
    json_decref(plain);
    return chosen;
}

/* A room is worth more than its game, so it opens with another if that edition is lost. */
static struct game_choice read_drop_in_choice(const struct registry *games, const json_t *saved) {
    const char *id = json_text_at(saved, "game");
    const struct game *game = registry_find_edition(games, id, json_text_at(saved, "edition"));
    if (!game)
        game = registry_find_game(games, id);
    return game ? game_choice_carry_over(game, json_object_get(saved, "options"))
                : game_choice_carry_over(registry_game_at(games, 0), NULL);
}

static bool read_choice(const struct registry *games, const json_t *saved,
                        struct game_choice *choice, struct refusal *why) {
    if (recovery_new_table(saved))
        return read_table_choice(games, recovery_new_table(saved), choice, why);
    if (!json_object_get(saved, "edition"))
        return game_choice_read(games, saved, NULL, choice, why);
    *choice = read_drop_in_choice(games, saved);
    return true;
}

static bool check_readable(const struct hub *hub, const json_t *saved, struct refusal *why) {
    const json_t *description = recovery_new_table(saved);
    struct game_choice choice;
    if (!read_choice(hub->settings.games, saved, &choice, why))
        return false;
    game_choice_free(&choice);
    return !description || table_check_description(description, &choice.terms, why);
}

json_t *recovery_read(struct hub *hub, const char *code, const char *state) {
    json_t *saved = json_loads(state, 0, NULL);
    int64_t expires_at = json_int_at(saved, "expires_at");
    struct refusal why;
    bool readable = check_readable(hub, saved, &why);
    if (!readable && recovery_new_table(saved)) {
        log_warning("an event's table of %.24s is called off: %s",
                    json_text_at(recovery_new_table(saved), "game"), why.message);
        table_report_call_off(hub, code, json_text_at(recovery_new_table(saved), "game"));
    } else if (!readable) {
        log_warning("a stored room cannot be read: %s", why.message);
    }
    if (readable && (!expires_at || expires_at > hub_unix_ms(hub)))
        return saved;
    json_decref(saved);
    return NULL;
}

struct room *recovery_open(struct hub *hub, const char *code, const json_t *saved,
                           struct match *match, struct payer payer) {
    struct game_choice choice;
    struct refusal why;
    const json_t *description = recovery_new_table(saved);
    read_choice(hub->settings.games, saved, &choice, &why);
    struct room *room = room_create(hub, choice, payer);
    text_copy(room->code, sizeof room->code, code);
    if (description)
        table_lay(room, description);
    else
        read_room(room, saved, match);
    room_open(room);
    room_mark(room, CHANGE_STATE);
    if (json_object_get(saved, "edition"))
        edition_settle_restored(room, json_text_at(saved, "edition"));
    return room;
}
