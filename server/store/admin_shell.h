/* What the commands of `nolpan admin` share: the data folder's database, and the way to write. */
#ifndef STORE_ADMIN_SHELL_H
#define STORE_ADMIN_SHELL_H

#include "base/admin_act.h"
#include "store/db.h"
#include "store/maintenance.h"

struct admin_shell {
    struct db *db;
    const struct admin_publisher *publisher; /* NULL outside a cluster. */
    const char *home;                        /* The home page's address. */
    FILE *out;
    const char *const *words; /* Those after the command's own. */
    int word_count;
};

typedef bool admin_shell_command(const struct admin_shell *shell, struct refusal *why);

/* Opens the database for `command`. */
bool admin_shell_run(struct admin_shell shell, const char *folder, admin_shell_command *command,
                     struct refusal *why);
/* Both take `arguments`, and add "at" to them. */
bool admin_shell_write(const struct admin_shell *shell, struct admin_act act, const char *operation,
                       json_t *arguments, struct refusal *why);
json_t *admin_shell_query(const struct admin_shell *shell, const char *operation,
                          json_t *arguments);

#endif
