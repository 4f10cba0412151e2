#include "nodes/players.h"

#include "base/json_read.h"
#include "support/check.h"

#include <inttypes.h>

enum { SIDE = 8, FLAGGED_CELLS = 48, MAX_UNANSWERED = 3, PATIENCE_MS = 90000 };

void players_open(struct players *players, struct fleet *fleet) {
    *players = (struct players){.fleet = fleet, .matches = json_object()};
    for (int i = 0; i < PLAYERS; i++)
        players->people[i] = (struct sim_player){.socket = &fleet->sockets[i],
                                                 .table = i < 3 * TABLES ? i % TABLES : -1,
                                                 .unanswered = json_object()};
}

void players_close(struct players *players) {
    for (int i = 0; i < PLAYERS; i++) {
        json_decref(players->people[i].unanswered);
        json_decref(players->people[i].room);
    }
    json_decref(players->matches);
}

static uint64_t flags_seen(const struct players *players, const char *match) {
    return (uint64_t)json_int_at(json_object_get(players->matches, match), "flags");
}

static json_t *note_flags(struct players *players, const json_t *room, uint64_t flags) {
    const char *match = json_text_at(room, "match");
    if (!json_object_get(players->matches, match))
        json_object_set_new(players->matches, match,
                            json_pack("{sO}", "room", json_object_get(room, "code")));
    json_t *seen = json_object_get(players->matches, match);
    json_object_set_new(seen, "flags",
                        json_integer((json_int_t)(flags_seen(players, match) | flags)));
    return seen;
}

static uint64_t flags_on(const json_t *board) {
    uint64_t flags = 0;
    for (int cell = 0; cell < FLAGGED_CELLS; cell++)
        if (json_string_value(json_array_get(board, (size_t)(cell / SIDE)))[cell % SIDE] == 'F')
            flags |= UINT64_C(1) << cell;
    return flags;
}

static void assert_shown(const struct sim_player *player, uint64_t flags) {
    if (flags & ~player->flags)
        fail_msg("room %s has lost the flags %" PRIx64, json_text_at(player->room, "code"),
                 flags & ~player->flags);
}

static void take_room(struct players *players, struct sim_player *player, const json_t *message) {
    bool is_same = json_equal(json_object_get(player->room, "match"),
                              json_object_get(json_object_get(message, "room"), "match"));
    uint64_t flags_before = is_same ? player->flags : 0;
    if (is_same && player->is_over && !json_object_get(message, "over"))
        fail_msg("room %s took back the end of a match", json_text_at(player->room, "code"));
    json_decref(player->room);
    player->room = json_incref(json_object_get(message, "room"));
    player->is_seated = true;
    player->is_over = json_object_get(message, "over");
    const char *match = json_text_at(player->room, "match");
    if (player->table >= 0 && !players->tables[player->table].code[0])
        text_copy(players->tables[player->table].code, ROOM_CODE_SIZE,
                  json_text_at(player->room, "code"));
    if (!match[0])
        return;
    if (player->table >= 0)
        text_copy(players->tables[player->table].match, ID_SIZE, match);
    if (player->is_over) {
        json_object_set_new(note_flags(players, player->room, 0), "over", json_true());
        return;
    }
    player->flags = flags_on(json_object_get(json_object_get(message, "state"), "board"));
    assert_shown(player, flags_before);
    note_flags(players, player->room, player->flags);
}

static void take_diff(struct players *players, struct sim_player *player, const json_t *diff) {
    const json_t *cell = json_array_get(json_object_get(diff, "cells"), 0);
    int64_t index = json_integer_value(json_array_get(cell, 0)) +
                    SIDE * json_integer_value(json_array_get(cell, 1));
    const char *shown = json_string_value(json_array_get(cell, 2));
    if (!shown || strcmp(shown, "F") != 0 || json_array_size(json_object_get(diff, "cells")) > 1)
        return;
    note_flags(players, player->room, UINT64_C(1) << index);
    player->flags |= UINT64_C(1) << index;
}

static void take_answer(struct players *players, struct sim_player *player, const json_t *answer) {
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, json_int_at(answer, "id"));
    const json_t *asked = json_object_get(player->unanswered, id);
    const char *code = json_text_at(answer, "code");
    if (!json_object_get(answer, "id")) {
        /* Of the way back to a room that ended meanwhile. */
        assert_string_equal(code, "no_such_room");
        return;
    }
    assert_non_null(asked);
    assert_string_not_equal(code, "not_in_room");
    players->confirmed += !code[0];
    if (!code[0] && json_object_get(asked, "room") && !player->is_over &&
        player->match_when_asked[0] &&
        strcmp(json_text_at(player->room, "match"), player->match_when_asked) == 0)
        assert_shown(player, player->flags_when_asked);
    if (strcmp(code, "no_such_room") == 0 && player->table >= 0 &&
        strcmp(json_text_at(asked, "room"), players->tables[player->table].code) == 0)
        players->tables[player->table].code[0] = '\0';
    json_object_del(player->unanswered, id);
    player->waiting_since_ms = players->fleet->now_ms;
}

static void take_message(struct players *players, struct sim_player *player,
                         const json_t *message) {
    const char *type = json_text_at(message, "type");
    if (strcmp(type, "welcome") == 0) {
        player->is_greeted = true;
        text_copy(player->id, sizeof player->id,
                  json_text_at(json_object_get(message, "player"), "id"));
        if (json_object_get(message, "token"))
            text_copy(player->token, sizeof player->token, json_text_at(message, "token"));
    } else if (strcmp(type, "room") == 0) {
        take_room(players, player, message);
    } else if (strcmp(type, "diff") == 0) {
        take_diff(players, player, message);
    } else if (strcmp(type, "over") == 0) {
        player->is_over = true;
        json_object_set_new(note_flags(players, player->room, 0), "over", json_true());
    } else if (strcmp(type, "ok") == 0 || strcmp(type, "error") == 0) {
        take_answer(players, player, message);
    }
}

static void ask(struct players *players, struct sim_player *player, json_t *message) {
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, ++player->last_id);
    json_object_set_new(message, "id", json_integer(player->last_id));
    if (json_object_size(player->unanswered) == 0)
        player->waiting_since_ms = players->fleet->now_ms;
    json_object_set(player->unanswered, id, message);
    fleet_send(player->socket, message);
}

static void join(struct players *players, struct sim_player *player,
                 const struct sim_table *table) {
    memcpy(player->match_when_asked, table->match, ID_SIZE);
    player->flags_when_asked = flags_seen(players, table->match);
    ask(players, player,
        json_pack("{ss ss sb}", "type", "join", "room", table->code, "spectate",
                  player->table < 0));
}

/* Under each cell that gets a flag. A click in the last row clears the board. */
static json_t *mines(void) {
    json_t *layout = json_array();
    for (int cell = 0; cell < FLAGGED_CELLS; cell++)
        json_array_append_new(layout, json_pack("[ii]", cell % SIDE, cell / SIDE));
    return layout;
}

static void enter(struct players *players, struct sim_player *player) {
    struct rng *rng = &players->fleet->rng;
    const struct sim_table *table =
        &players->tables[player->table < 0 ? (int)rng_below(rng, TABLES) : player->table];
    if (table->code[0] && players->fleet->now_ms >= table->pauses_until_ms)
        join(players, player, table);
    else if (player - players->people < TABLES && !players->only_look)
        ask(players, player,
            json_pack("{ss ss s{ss si si so}}", "type", "create", "game", "minesweeper", "options",
                      "mode", "coop", "width", SIDE, "height", SIDE, "layout", mines()));
}

static void play(struct players *players, struct sim_player *player) {
    struct rng *rng = &players->fleet->rng;
    const char *match = json_text_at(player->room, "match");
    int cell = (int)rng_below(rng, FLAGGED_CELLS);
    if (!match[0] || player->is_over) {
        if (json_object_size(player->unanswered) == 0)
            ask(players, player, json_pack("{ss}", "type", match[0] ? "rematch" : "start"));
    } else if (rng_below(rng, 40) == 0) {
        ask(players, player,
            json_pack("{ss ss si si}", "type", "click", "match", match, "x", SIDE - 1, "y",
                      SIDE - 1));
    } else {
        ask(players, player,
            json_pack("{ss ss ss si si}", "type", "flag", "match", match, "mark", "flag", "x",
                      cell % SIDE, "y", cell / SIDE));
    }
}

static void act(struct players *players, struct sim_player *player) {
    struct fleet *fleet = players->fleet;
    struct fleet_node *node = &fleet->nodes[rng_below(&fleet->rng, FLEET_NODES)];
    size_t waiting = json_object_size(player->unanswered);
    if (!player->socket->node) {
        player->is_greeted = player->is_seated = false;
        json_object_clear(player->unanswered);
        if (fleet_node_runs(node))
            fleet_connect(player->socket, node);
    } else if (waiting && fleet->now_ms - player->waiting_since_ms > PATIENCE_MS) {
        fail_msg("no answer to %s", json_dumps(player->unanswered, 0));
    } else if (!fleet_node_runs(player->socket->node) || (waiting && !player->is_seated) ||
               waiting == MAX_UNANSWERED) {
        return;
    } else if (!player->is_greeted) {
        ask(players, player,
            json_pack("{ss ss}", "type", "hello", player->token[0] ? "token" : "name",
                      player->token[0] ? player->token : "Someone"));
    } else if (!waiting && (!player->is_seated || player->table < 0)) {
        enter(players, player);
    } else if (player->table >= 0 && !players->only_look) {
        play(players, player);
    }
}

void players_tick(struct players *players) {
    struct fleet *fleet = players->fleet;
    fleet_tick(fleet);
    for (struct sim_player *player = players->people; player < players->people + PLAYERS;
         player++) {
        for (size_t i = 0; i < json_array_size(player->socket->inbox); i++)
            take_message(players, player, json_array_get(player->socket->inbox, i));
        json_array_clear(player->socket->inbox);
        bool is_away =
            player->table >= 0 && fleet->now_ms < players->tables[player->table].pauses_until_ms;
        if (!is_away && rng_below(&fleet->rng, player->table < 0 ? 40 : 10) == 0)
            act(players, player);
    }
}

void players_pause(struct players *players, int table, int64_t until_ms) {
    players->tables[table].pauses_until_ms = until_ms;
    for (struct sim_player *player = players->people; player < players->people + PLAYERS; player++)
        if (player->table == table || player->table < 0)
            fleet_disconnect(player->socket);
}

/* -1 if the node has no such match. */
static int count_stored_rows(struct fleet_node *node, const char *match) {
    json_t *replay = stepped_store_query(&node->store, "find_replay",
                                         json_pack("{ss si}", "match", match, "at", 0));
    int rows = json_object_get(replay, "error") ? -1 : 0;
    for (const char *at = json_text_at(replay, "journal"); *at; at++)
        rows += *at == '\n';
    json_decref(replay);
    return rows;
}

static bool is_in_play(const struct players *players, const char *match) {
    for (const struct sim_player *player = players->people; player < players->people + PLAYERS;
         player++)
        if (player->is_seated && strcmp(json_text_at(player->room, "match"), match) == 0 &&
            strcmp(player->match_when_asked, match) == 0)
            return true;
    return false;
}

int players_assert_nothing_lost(struct players *players) {
    struct fleet_node *nodes = players->fleet->nodes;
    int ended = 0;
    const char *match;
    json_t *seen;
    json_object_foreach(players->matches, match, seen) {
        int rows = count_stored_rows(&nodes[0], match);
        int flags = __builtin_popcountll(flags_seen(players, match));
        for (int i = 1; i < FLEET_NODES; i++)
            assert_int_equal(count_stored_rows(&nodes[i], match), rows);
        ended += rows >= 0 && flags > 0;
        if (rows >= 0 ? rows <= flags
                      : json_bool_at(seen, "over") || (flags && !is_in_play(players, match)))
            fail_msg("match %s of room %s is lost: %d rows for %d flags", match,
                     json_text_at(seen, "room"), rows, flags);
    }
    return ended;
}
