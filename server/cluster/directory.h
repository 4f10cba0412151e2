/* The key-value bucket: which nodes live, and which has each room, with its card for the lobby.
 *
 * It is a guide, not the truth: a room is owned by whoever wrote the last record of its journal. A
 * node is dead once this one has seen so many of its own heartbeats since that node's last; that
 * needs no clock, and an outage of NATS kills nobody. The verdict is final, and is stored for all.
 */
#ifndef CLUSTER_DIRECTORY_H
#define CLUSTER_DIRECTORY_H

#include "cluster/node.h"

enum { HEARTBEAT_MS = 500, LEASE_HEARTBEATS = 7 };

struct directory *directory_create(struct cluster *cluster);
void directory_destroy(struct directory *directory);
void directory_see(struct directory *directory, uint64_t sequence, const char *data, size_t length);
/* Tells the other parts of this node about the nodes that have died. */
void directory_mourn(struct directory *directory);
void directory_end_turn(struct directory *directory);

/* A node not heard of before counts as alive, until its lease runs out. */
bool directory_is_alive(struct directory *directory, const char *node);
/* The living node that every other would choose for this key too. */
const char *directory_choose(struct directory *directory, const char *key);
/* The least of the living nodes' positions in the ledger. */
uint64_t directory_least_position(struct directory *directory);
/* The living node that is listed as having this room, or NULL. */
const char *directory_find_owner(struct directory *directory, const char *code);
/* How long ago this node last saw its own heartbeat. */
int64_t directory_silence_ms(const struct directory *directory);

/* follower_check, and whether that check has passed. */
uint64_t directory_check(struct directory *directory);
bool directory_has_checked(const struct directory *directory, uint64_t check);

/* Lists a room as this node's. `card` may be NULL. */
void directory_put_room(struct directory *directory, const char *code,
                        const struct room_card *card);
void directory_drop_room(struct directory *directory, const char *code);
/* Declares this node's present id dead, and forgets its rooms. */
void directory_resign(struct directory *directory);
/* After that, under a new id. */
void directory_enlist(struct directory *directory);
bool directory_is_stored(const struct directory *directory);

#endif
