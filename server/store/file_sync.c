#include "store/file_sync.h"

#include "base/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

bool file_sync(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool synced = fsync(file) == 0;
    close(file);
    return synced;
}

bool file_sync_name(const char *path) {
    char *copy = alloc_text(path);
    /* Nothing more can be done for a folder that we may not read, or whose disk syncs none. */
    bool synced = file_sync(dirname(copy)) || errno == EACCES || errno == EINVAL;
    free(copy);
    return synced;
}
