/* What the commands of `nolpan admin` share: the data folder's database, and the way to write. */
#ifndef STORE_ADMIN_SHELL_H
#define STORE_ADMIN_SHELL_H

#include "base/admin_act.h"
#include "store/db.h"
#include "store/maintenance.h"

struct admin_shell {
    const struct admin_publisher *publisher; /* NULL outside a cluster. */
    FILE *out;
    char *path;
    struct db *db;
};

/* Sets `path` and `db`. Close it also if this is false. */
bool admin_shell_open(struct admin_shell *shell, const char *folder, struct refusal *why);
/* False if the database failed meanwhile, and `why` then says how. */
bool admin_shell_close(struct admin_shell *shell, struct refusal *why);

/* Both take `arguments`, and add "at" to them. */
bool admin_shell_write(const struct admin_shell *shell, struct admin_act act, const char *operation,
                       json_t *arguments, struct refusal *why);
json_t *admin_shell_query(const struct admin_shell *shell, const char *operation,
                          json_t *arguments);

#endif
