/* The data folder and the file in it: making, locking, checking and migrating them. */
#ifndef STORE_DATA_FILE_H
#define STORE_DATA_FILE_H

#include "store/db.h"

#define DATA_FILE_NAME "nolpan.db"

/* Free it. */
char *data_file_path(const char *folder, const char *file_name);

/* Makes the folder and locks it. Returns the descriptor that holds the lock, or -1 when refused. */
int data_file_lock_folder(const char *folder, struct refusal *why);

/* The server's own connection: creates, checks and migrates the file. One that is refused is left
 * as it was. */
struct db *data_file_open_for_server(const char *path, bool sync_full, struct refusal *why);
/* Makes the folder and an empty database, unless one is there by then. A server may be starting
 * meanwhile, so this takes no lock, and the file appears whole. */
bool data_file_create(const char *folder, struct refusal *why);
/* Any other connection, to a file that exists and is ours. */
struct db *data_file_open(const char *path, enum db_access access, struct refusal *why);

/* Always false: says what the error of a failed connection means to a host. */
bool data_file_refuse_failure(struct db *db, const char *path, struct refusal *why);
/* Reads the whole file. */
bool data_file_check_pages(struct db *db, const char *path, struct refusal *why);

/* Brings the schema to version `step_count`, all or nothing; steps[n] leads from version n. */
void data_file_migrate(struct db *db, const char *const *steps, int step_count);
bool data_file_is_current(struct db *db);

#endif
