/* What an admin does to the player whose id is the call's subject. Each is a route's first step. */
#ifndef API_MEMBER_STEPS_H
#define API_MEMBER_STEPS_H

#include "api/call.h"

void member_ban(struct call *call);
void member_unban(struct call *call);
void member_rename(struct call *call);
void member_promote(struct call *call);
void member_demote(struct call *call);
void member_reset_password(struct call *call);
/* To and from a user of the sign-on proxy. */
void member_link(struct call *call);
void member_unlink(struct call *call);

#endif
