/* The last lines of the log, with what the rules print, for the page of `nolpan game dev`. */
#ifndef APP_DEV_LOG_H
#define APP_DEV_LOG_H

#include "base/buffer.h"

struct dev_log;

/* Both while no other thread runs. */
struct dev_log *dev_log_create(void);
void dev_log_destroy(struct dev_log *log);

/* Writes `log`, a list of {number, bad, text}, into an open JSON object. Lines count from 1. */
void dev_log_write(struct dev_log *log, int64_t after, struct buffer *out);

#endif
