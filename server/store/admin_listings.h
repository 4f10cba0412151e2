/* The commands of `nolpan admin` that only print. */
#ifndef STORE_ADMIN_LISTINGS_H
#define STORE_ADMIN_LISTINGS_H

#include "store/admin_shell.h"

void admin_list_marked_players(const struct admin_shell *shell);
void admin_list_invites(const struct admin_shell *shell);
void admin_list_acts(const struct admin_shell *shell);

#endif
