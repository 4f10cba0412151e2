/* Subcommands that work on the data folder from a process of their own. Each is false when refused,
 * with a message that names the cause and the fix. Call sodium_init() first.
 */
#ifndef STORE_MAINTENANCE_H
#define STORE_MAINTENANCE_H

#include "base/refusal.h"

#include <jansson.h>
#include <stdio.h>

/* `nolpan backup FILE`, also while the server runs. FILE is replaced whole or not at all. */
bool maintenance_backup(const char *folder, const char *file, struct refusal *why);
/* `nolpan restore FILE`, with the server stopped. The database that was there is set aside. */
bool maintenance_restore(const char *folder, const char *file, struct refusal *why);

#define MAINTENANCE_ADMIN_USAGE                                                                    \
    "  admin invite               print a link to sign up with; takes uses=N days=N note=TEXT\n"   \
    "  admin invites              show the invites that are open\n"                                \
    "  admin revoke ID            end one, by its id or its link\n"                                \
    "  admin list                 show the admins and the banned\n"                                \
    "  admin log                  show the last 100 acts of admins\n"                              \
    "  admin promote NAME         make an account an admin\n"                                      \
    "  admin demote NAME          make it a player again\n"                                        \
    "  admin reset-password NAME  print a new password, and log it out everywhere\n"               \
    "  admin ban NAME             shut out an account, or a guest by id\n"                         \
    "  admin unban NAME           let it back in\n"                                                \
    "  admin rename NAME NEW      give it another name\n"                                          \
    "  admin link NAME [USER]     let the sign-on proxy's USER, or else NAME, use an account\n"    \
    "  admin unlink NAME          undo that\n"

/* Where a cluster's writes go. */
struct admin_publisher {
    const void *self;
    bool (*publish)(const void *self, const char *operation, const json_t *arguments,
                    struct refusal *why);
};

/* `nolpan admin WORDS...`, also while the server runs; prints its outcome to `out`. A refusal with
 * the code "usage" means that the words themselves were wrong. `publisher` is NULL outside a
 * cluster. */
bool maintenance_admin(const char *folder, int word_count, const char *const *words,
                       const struct admin_publisher *publisher, FILE *out, struct refusal *why);
/* `nolpan admin invite WORDS...`, in the same way. Prints a link to `home`, which ends with "/". */
bool maintenance_invite(const char *folder, const char *home, int word_count,
                        const char *const *words, const struct admin_publisher *publisher,
                        FILE *out, struct refusal *why);

#endif
