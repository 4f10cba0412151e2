/* Rooms of two that play omok, match after match. A move is over when both have been shown its
 * stone, and the last of a match when the next match has begun. */
#include "bench/load/load.h"

#include <stdlib.h>

enum { SIDE = 15, CENTRE = SIDE / 2, LINE = 5 };

/* Stones spread from the centre, in a pattern that never has three in a line. The top row stays
 * free for the first player's last five. */
static void prepare(struct load *load) {
    for (int ring = 0; ring <= CENTRE; ring++)
        for (int y = 1; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                int across = abs(x - CENTRE), down = abs(y - CENTRE);
                if ((across > down ? across : down) == ring)
                    buffer_append(&load->quiet_points[(x / 2 + y) % 2], &(struct point){x, y},
                                  sizeof(struct point));
            }
}

/* First matches differ in length, so that the rooms do not all end theirs at one moment. */
static int length_of_match(const struct load *load, const struct room *room) {
    int lengths = (load->options.moves - OMOK_MIN_MOVES) / 2 + 1;
    return room->matches || load->options.stop_at >= 0
               ? load->options.moves
               : OMOK_MIN_MOVES + 2 * (room->number % lengths);
}

static struct point next_point(const struct load *load, const struct room *room) {
    int later_moves = length_of_match(load, room) - 1 - room->stones;
    return later_moves % 2 == 0 && later_moves / 2 < LINE
               ? (struct point){later_moves / 2, 0}
               : ((const struct point *)load->quiet_points[room->stones % 2]
                      .data)[room->stones / 2];
}

static int seat_to_move(const struct room *room) {
    return (room->first_seat + room->stones) % 2;
}

static void send_move(struct load *load, struct room *room) {
    if (!load->playing || room->stones == load->options.stop_at)
        return;
    room->sent_ns = now_ns();
    room->diffs_due = load->room_size;
    load->rounds_in_flight++;
    load->dialect->send_stone(&room->clients[seat_to_move(room)], next_point(load, room));
}

static void begin(struct load *load, struct room *room) {
    if (room->diffs_due)
        return;
    if (room->stones == length_of_match(load, room)) {
        room->stones = 0;
        room->matches++;
        load->matches += load->measuring;
        load->rounds_in_flight--;
    }
    send_move(load, room);
}

static void on_diff(struct client *client, const struct diff *diff) {
    struct load *load = client->load;
    struct room *room = client->room;
    if (!room->diffs_due || client->diffs++ != room->stones ||
        scan_point(diff->text, SIDE, next_point(load, room)) != '0' + seat_to_move(room))
        fail("room %d, seat %d: a diff without stone %d: %.*s", room->number, client->seat,
             room->stones + 1, (int)diff->text.length, diff->text.data);
    bool is_last = room->stones + 1 == length_of_match(load, room);
    if (is_last)
        crowd_on_unseated(client);
    if (--room->diffs_due)
        return;
    room->stones++;
    if (load->measuring) {
        int64_t delay_ns = now_ns() - room->sent_ns;
        load->moves++;
        buffer_append(&load->delays_ns, &delay_ns, sizeof delay_ns);
    }
    if (!is_last) {
        load->rounds_in_flight--;
        send_move(load, room);
    }
}

const struct load_game game_omok = {.name = "omok",
                                    .create =
                                        "{\"type\":\"create\",\"game\":\"omok\",\"private\":true}",
                                    .moves = "moves",
                                    .delay = "from a move to its last diff",
                                    .prepare = prepare,
                                    .begin = begin,
                                    .on_diff = on_diff};
