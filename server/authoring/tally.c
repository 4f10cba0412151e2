#include "authoring/tally.h"

void tally_add(struct tally *sum, const struct tally *part) {
    for (int i = 0; i < TALLY_COUNTS; i++)
        sum->of[i] += part->of[i];
    for (int type = 0; type < DROPIN_MAX_MOVES; type++)
        sum->accepted[type] |= part->accepted[type];
    if (part->most_moves > sum->most_moves)
        sum->most_moves = part->most_moves;
    if (part->most_fuel > sum->most_fuel) {
        sum->most_fuel = part->most_fuel;
        sum->most_fuel_line = part->most_fuel_line;
    }
    if (part->most_match_fuel > sum->most_match_fuel)
        sum->most_match_fuel = part->most_match_fuel;
    if (part->most_replay_bytes > sum->most_replay_bytes)
        sum->most_replay_bytes = part->most_replay_bytes;
    sum->seat_counts |= part->seat_counts;
    if (!sum->playout_trouble[0])
        memcpy(sum->playout_trouble, part->playout_trouble, sizeof sum->playout_trouble);
}
