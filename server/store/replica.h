/* A data folder as one of a cluster's copies: which cluster, and how far into its ledger. */
#ifndef STORE_REPLICA_H
#define STORE_REPLICA_H

#include "base/player.h"

struct replica;

struct replica_status {
    char cluster[ID_SIZE]; /* Empty for a single server's folder. */
    uint64_t position;
    bool has_data;
};

/* Before the store is opened: makes and locks the folder as it would. NULL when refused. */
struct replica *replica_open(const char *folder, struct refusal *why);
void replica_close(struct replica *replica);
struct replica_status replica_status(struct replica *replica);
/* Puts it at the ledger's first record. Its rooms rest until someone asks for them. */
bool replica_enrol(struct replica *replica, const char *cluster, struct refusal *why);
/* Moves `file` into the database's place. */
bool replica_replace(struct replica *replica, const char *file, struct refusal *why);

/* Also while the server runs: a backup, and the position that it holds. */
bool replica_copy(const char *folder, const char *file, uint64_t *position, struct refusal *why);

/* The lasting name of a write that this version knows, or NULL. */
const char *replica_find_write(const char *name);

#endif
