/* Offers a game's folder anew whenever it is saved. A worker looks at it several times a second,
 * which unlike the kernel's notices also sees new subfolders, links and a container's mounts. */
#ifndef APP_DEV_WATCH_H
#define APP_DEV_WATCH_H

#include "base/buffer.h"
#include "base/ports.h"

struct catalog;
struct dev_watch;

/* Reads the folder once before it returns. `path` outlives it. */
struct dev_watch *dev_watch_create(const char *path, struct catalog *catalog, struct job_port jobs);
/* After the workers have stopped. It may be NULL. */
void dev_watch_destroy(struct dev_watch *watch);

/* Call before the loop sleeps. Returns the steady time at which it is due again. */
int64_t dev_watch_turn(struct dev_watch *watch, int64_t now_ms);

/* Into an open JSON object: `game` (the id that is offered, or ""), `revision` (which changes with
 * its contents) and `fault` (why the last save was refused, or ""). */
void dev_watch_write(const struct dev_watch *watch, struct buffer *out);

#endif
