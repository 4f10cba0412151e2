/* The key-value bucket: which nodes are alive, and which has each room, with its card for the
 * lobby.
 *
 * It may be out of date: a room's real owner is whoever wrote the last record of its subject. A
 * node counts as dead once this one has seen enough of its own heartbeats come back with none from
 * that node between. That needs no clock, and an outage of NATS makes no node look dead. The
 * verdict is final, and is stored for all nodes.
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

/* An unknown node counts as alive, until it has missed enough heartbeats. */
bool directory_is_alive(struct directory *directory, const char *node);
/* The living node that every other would choose for this key too. */
const char *directory_choose(struct directory *directory, const char *key);
/* The least of the living nodes' positions in the ledger. */
uint64_t directory_least_position(struct directory *directory);
/* The living node that is listed as having this room, or NULL. */
const char *directory_find_owner(struct directory *directory, const char *code);
/* How long ago this node last saw its own heartbeat. */
int64_t directory_silence_ms(const struct directory *directory);

/* Once directory_has_checked is true for what the first returns, this node has read all that the
 * bucket held at the time of that call. */
uint64_t directory_check(struct directory *directory);
bool directory_has_checked(const struct directory *directory, uint64_t check);

/* Lists a room as this node's. `card` may be NULL. */
void directory_put_room(struct directory *directory, const char *code,
                        const struct room_card *card);
void directory_drop_room(struct directory *directory, const char *code);
/* Declares this node's present id dead, and forgets its rooms. */
void directory_resign(struct directory *directory);
/* After directory_resign: joins again under a new id. */
void directory_enlist(struct directory *directory);
bool directory_is_stored(const struct directory *directory);

#endif
