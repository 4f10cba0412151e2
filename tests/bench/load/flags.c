/* Co-op rooms that toggle flags. In a round, the next `at_once` seats each send one; it ends when
 * every player has every diff, each with the right cell, and all in the same order. Spectators may
 * lag, and must have them all by the end. */
#include "bench/load/load.h"

static int cell_of(const struct load *load, const struct room *room, int64_t seat) {
    int64_t players = load->options.players;
    int64_t first_move = room->rounds * load->options.at_once;
    int64_t place = (seat + players - first_move % players) % players;
    return place < load->options.at_once ? (int)((first_move + place) % (BOARD_SIDE * BOARD_SIDE))
                                         : -1;
}

static void send_round(struct load *load, struct room *room, int64_t since_ns) {
    const struct options *options = &load->options;
    room->rounds++;
    room->sent_ns = since_ns;
    room->order_count = 0;
    room->diffs_due = options->at_once * options->players;
    load->owed_to_spectators += (int64_t)options->at_once * options->spectators;
    load->rounds_in_flight++;
    for (int seat = 0; seat < options->players; seat++)
        room->clients[seat].diffs = 0;
    for (int seat = 0; seat < options->players; seat++) {
        int cell = cell_of(load, room, seat);
        if (cell >= 0)
            load->dialect->send_flag(&room->clients[seat], cell % BOARD_SIDE, cell / BOARD_SIDE);
    }
}

static void begin(struct load *load, struct room *room) {
    /* A round that a restart cut off is not owed. */
    load->rounds_in_flight -= room->diffs_due > 0;
    room->diffs_due = room->rounds_owed = 0;
    if (load->playing && (load->dropped_ns || !load->options.rate))
        send_round(load, room, now_ns());
}

/* A round that has to wait for the one before is timed from when it was due. */
void flags_on_pace(struct load *load) {
    struct room *room = &load->rooms[load->next_paced_room];
    load->next_paced_room = (load->next_paced_room + 1) % load->options.rooms;
    if (!room->diffs_due)
        send_round(load, room, now_ns());
    else if (room->rounds_owed++ == 0)
        room->owed_since_ns = now_ns();
}

static void end_round(struct load *load, struct room *room) {
    const struct options *options = &load->options;
    int64_t ended_ns = now_ns(), delay_ns = ended_ns - room->sent_ns;
    load->rounds_in_flight--;
    if (room->clients[0].seated)
        crowd_on_played(load, room);
    if (load->measuring) {
        load->moves += options->at_once;
        buffer_append(&load->delays_ns, &delay_ns, sizeof delay_ns);
    }
    if (!load->playing || load->dropped_ns)
        return;
    if (!options->rate) {
        send_round(load, room, ended_ns);
    } else if (room->rounds_owed) {
        room->rounds_owed--;
        send_round(load, room, room->owed_since_ns);
        room->owed_since_ns +=
            (int64_t)NS_A_SECOND * options->rooms * options->at_once / options->rate;
    }
}

static void on_diff(struct client *client, const struct diff *diff) {
    struct load *load = client->load;
    struct room *room = client->room;
    if (client->seat >= load->options.players) {
        load->owed_to_spectators--;
        return;
    }
    if (!room->diffs_due || client->diffs == load->options.at_once || diff->by < 0 || diff->x < 0 ||
        diff->y * BOARD_SIDE + diff->x != cell_of(load, room, diff->by))
        fail("room %d, seat %d: a diff that no flag caused", room->number, client->seat);
    if (client->diffs == room->order_count)
        room->order[room->order_count++] = (int)diff->by;
    if (room->order[client->diffs++] != diff->by)
        fail("room %d: its clients saw moves in different orders", room->number);
    if (--room->diffs_due == 0)
        end_round(load, room);
}

const struct load_game game_flags = {
    .name = "minesweeper",
    .create = "{\"type\":\"create\",\"game\":\"minesweeper\",\"private\":true,"
              "\"options\":{\"mode\":\"coop\",\"level\":\"intermediate\"}}",
    .moves = "moves",
    .delay = "from a move to its last diff",
    .begin = begin,
    .on_diff = on_diff};
