/* A real store in a temporary folder, driven one step at a time. */
#ifndef TESTS_STORE_RIG_H
#define TESTS_STORE_RIG_H

#include "store/data_file.h"
#include "store/store.h"

#include <pthread.h>

enum { RIG_KEEP_REPLAY_DAYS = 30, RIG_KEEP_GUEST_DAYS = 90, RIG_KEEP_EVENT_DAYS = 365 };

struct rig {
    char *folder, *path;
    struct store *store;
    struct store_port port;
    json_t *answers; /* Every answer so far, which keeps them alive. */
    pthread_mutex_t lock;
    pthread_cond_t woken;
    bool has_mail;
    /* Of the store's thread that last had news: its CPU time since its news before. */
    _Atomic int64_t last_cpu_ns;
};

/* With an open store. */
struct rig *rig_create(void);
void rig_destroy(struct rig *rig);
/* For cmocka. */
int rig_setup(void **state);
int rig_teardown(void **state);

bool rig_open(struct rig *rig, struct refusal *why);
void rig_close(struct rig *rig);
void rig_reopen(struct rig *rig);

/* Flushes, sleeps until the store has news, and delivers it. */
void rig_turn(struct rig *rig);
void rig_commit(struct rig *rig);

/* Arguments are JSON with ' for ", formatted as by printf. Answers live as long as the rig. */
#define RIG_FORMAT __attribute__((format(printf, 3, 4)))
const json_t *rig_write(struct rig *rig, const char *operation, const char *format, ...) RIG_FORMAT;
const json_t *rig_query(struct rig *rig, const char *operation, const char *format, ...) RIG_FORMAT;
/* Reads JSON that is written as those arguments are. Free it. */
json_t *rig_json(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A write that is not waited for. */
void rig_send(struct rig *rig, const char *operation, const char *format, ...) RIG_FORMAT;

/* On a connection of its own. */
int64_t rig_number(const struct rig *rig, const char *sql);
void rig_script(const struct rig *rig, const char *sql);

/* Follows a path such as "rows.0.player.name"; NULL if it leads nowhere. */
const json_t *rig_at(const json_t *value, const char *path);
/* "" if it is no refusal. */
const char *rig_code(const json_t *answer);

#endif
