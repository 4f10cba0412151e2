#include "api/admin_writes.h"

void admin_write(struct call *call, struct admin_act act, const char *operation, json_t *arguments,
                 call_step *next) {
    act.admin = call->player.id;
    admin_act_attach(call->notes, act);
    call_write(call, operation, admin_act_attach(arguments, act), next);
}

void admin_answer(struct call *call, int status, json_t *body) {
    admin_act_log(json_object_get(call->notes, "admin_act"));
    call_answer(call, status, body);
}

void admin_confirm(struct call *call, const json_t *answer) {
    (void)answer;
    admin_answer(call, 204, NULL);
}
