/* The key-value bucket, and from it which nodes are alive; listings.h has its rooms.
 *
 * A node counts as dead once this one has seen enough of its own heartbeats come back with none
 * from that node between. That needs no clock, and an outage of NATS makes no node look dead. The
 * verdict is final, and is stored for all nodes.
 */
#ifndef CLUSTER_DIRECTORY_H
#define CLUSTER_DIRECTORY_H

#include "cluster/directory/owned_keys.h"

enum { HEARTBEAT_MS = 500, LEASE_HEARTBEATS = 7 };

typedef void node_visitor(struct cluster *cluster, const char *node, void *context);

/* `take_room` gets each value that is about a room. */
struct directory *directory_create(struct cluster *cluster,
                                   void (*take_room)(struct cluster *cluster, const json_t *value));
void directory_destroy(struct directory *directory);
void directory_see(struct directory *directory, uint64_t sequence, const char *data, size_t length);
/* Visits each node that has died since the last call. */
void directory_mourn(struct directory *directory, node_visitor *visit);
void directory_end_turn(struct directory *directory);

/* An unknown node counts as alive, until it has missed enough heartbeats. */
bool directory_is_alive(struct directory *directory, const char *node);
/* The living node that every other would choose for this key too. */
const char *directory_choose(struct directory *directory, const char *key);
/* The least of the living nodes' positions in the ledger. */
uint64_t directory_least_position(struct directory *directory);
/* Visits the other living nodes, but for those of release 0.1.0; and whether there may be any such.
 */
void directory_each_peer(struct directory *directory, node_visitor *visit, void *context);
bool directory_may_have_old_nodes(struct directory *directory);
/* How long ago this node last saw its own heartbeat. */
int64_t directory_silence_ms(const struct directory *directory);

/* Once directory_has_checked is true for what the first returns, this node has read all that the
 * bucket held at the time of that call. */
uint64_t directory_check(struct directory *directory);
bool directory_has_checked(const struct directory *directory, uint64_t check);

/* Takes `value`. */
void directory_put_room(struct directory *directory, const char *code, json_t *value,
                        enum owned_key_kind kind);
/* Declares this node's present id dead, and forgets its rooms. */
void directory_resign(struct directory *directory);
/* After directory_resign: joins again under a new id. */
void directory_enlist(struct directory *directory);
bool directory_is_stored(const struct directory *directory);

#endif
