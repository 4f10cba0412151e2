#include "api/admin_writes.h"

void admin_write(struct call *call, struct admin_act act, const char *operation, json_t *arguments,
                 call_step *next) {
    act.admin = call->player.id;
    call_write(call, operation, admin_act_attach(arguments, act), next);
}
