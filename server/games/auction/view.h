/* What each viewer is told of an auction. No other file writes the table into a message. */
#ifndef GAMES_AUCTION_VIEW_H
#define GAMES_AUCTION_VIEW_H

#include "games/auction/auction.h"

void auction_write_view(const struct auction *auction, int viewer, match_ms now,
                        struct buffer *out);
/* Tells everyone what the move that led from `before` changed for them. */
void auction_emit_move(const struct auction *auction, const struct auction_table *before,
                       struct game_events *out);
void auction_emit_timer(const struct auction *auction, struct game_events *out);
void auction_write_result(const struct auction_table *table, struct game_result *result);

#endif
