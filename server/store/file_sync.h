/* Makes files, and their names, outlast a power cut. Each is false, with errno set, on failure. */
#ifndef STORE_FILE_SYNC_H
#define STORE_FILE_SYNC_H

#include <stdbool.h>

bool file_sync(const char *path);
/* After `path` was made or renamed: syncs the folder that holds it. */
bool file_sync_name(const char *path);

#endif
