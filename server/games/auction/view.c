#include "games/auction/view.h"

#include "base/json_write.h"

static void write_item_set(struct buffer *out, const char *key, item_set items) {
    json_write_array(out, key);
    for (; items; items &= items - 1)
        json_write_int(out, NULL, -__builtin_ctzll(items));
    json_end_array(out);
}

static json_t *item_set_to_json(item_set items) {
    json_t *list = json_array();
    for (; items; items &= items - 1)
        json_array_append_new(list, json_integer(-__builtin_ctzll(items)));
    return list;
}

static void write_to_move(const struct auction_table *table, struct buffer *out) {
    if (table->item)
        json_write_int(out, "to_move", table->to_move);
    else
        json_write_null(out, "to_move");
}

static void write_items(const struct auction_table *table, struct buffer *out) {
    if (table->item)
        json_write_int(out, "item", -table->item);
    else
        json_write_null(out, "item");
    json_write_array(out, "items");
    for (int seat = 0; seat < table->seats; seat++)
        write_item_set(out, NULL, table->held[seat]);
    json_end_array(out);
}

static void write_all_chips(const struct auction_table *table, struct buffer *out) {
    json_write_array(out, "all_chips");
    for (int seat = 0; seat < table->seats; seat++)
        json_write_int(out, NULL, table->chips[seat]);
    json_end_array(out);
}

static void write_timer(const struct auction *auction, match_ms left_ms, struct buffer *out) {
    if (auction->turn_ms)
        json_write_int(out, "turn_left_ms", auction->table.item && left_ms > 0 ? left_ms : 0);
}

void auction_write_view(const struct auction *auction, int viewer, match_ms now,
                        struct buffer *out) {
    const struct auction_table *table = &auction->table;
    json_write_int(out, "turn", auction->turn);
    write_to_move(table, out);
    write_items(table, out);
    json_write_int(out, "pot", table->pot);
    json_write_int(out, "left", table->left);
    if (viewer < table->seats)
        json_write_int(out, "chips", table->chips[viewer]);
    else
        json_write_null(out, "chips");
    write_timer(auction, auction->turn_ends_at - now, out);
    if (viewer == VIEWER_REPLAY) {
        write_all_chips(table, out);
        write_item_set(out, "hidden", auction_hidden_items(table));
    }
}

/* Opens an event with the changes that everyone may see. */
static struct buffer *emit_public(const struct auction *auction, const struct auction_table *before,
                                  audience to, struct game_events *events) {
    const struct auction_table *table = &auction->table;
    struct buffer *out = game_emit(events, to);
    json_write_int(out, "turn", auction->turn);
    if (table->to_move != before->to_move || !table->item)
        write_to_move(table, out);
    if (table->item != before->item)
        write_items(table, out);
    if (table->pot != before->pot)
        json_write_int(out, "pot", table->pot);
    if (table->left != before->left)
        json_write_int(out, "left", table->left);
    write_timer(auction, auction->turn_ms, out);
    return out;
}

void auction_emit_move(const struct auction *auction, const struct auction_table *before,
                       struct game_events *out) {
    const struct auction_table *table = &auction->table;
    int mover = before->to_move;
    if (table->chips[mover] == before->chips[mover]) {
        emit_public(auction, before, AUDIENCE_ALL, out);
        return;
    }
    audience owner = AUDIENCE_OF(mover), replay = AUDIENCE_OF(VIEWER_REPLAY);
    json_write_int(emit_public(auction, before, owner, out), "chips", table->chips[mover]);
    write_all_chips(table, emit_public(auction, before, replay, out));
    emit_public(auction, before, AUDIENCE_ALL & ~owner & ~replay, out);
}

void auction_emit_timer(const struct auction *auction, struct game_events *out) {
    write_timer(auction, auction->turn_ms, game_emit(out, AUDIENCE_ALL));
}

void auction_write_result(const struct auction_table *table, struct game_result *result) {
    for (int seat = 0; seat < table->seats; seat++) {
        int rank = auction_rank(table, seat);
        result->seat[seat] = (struct seat_result){
            .played = true,
            .won = rank == 1,
            .rank = rank,
            .score = auction_score(table, seat),
            .details = json_pack("{s:i,s:o}", "chips", table->chips[seat], "items",
                                 item_set_to_json(table->held[seat]))};
    }
    result->summary = json_pack("{s:o}", "hidden", item_set_to_json(auction_hidden_items(table)));
}
