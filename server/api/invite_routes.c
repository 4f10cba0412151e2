/* The routes by which admins let people in. */
#include "api/admin_writes.h"
#include "api/invite_code.h"

static void on_invite_stored(struct call *call, const json_t *stored) {
    const char *code = json_text_at(call->notes, "code");
    struct buffer url = {0};
    call_write_home_address(call, &url);
    buffer_printf(&url, "?invite=%s", code);
    json_t *answer = json_deep_copy(stored);
    json_object_set_new(answer, "invite", json_string(code));
    json_object_set_new(answer, "url", json_string(buffer_text(&url)));
    buffer_free(&url);
    admin_answer(call, 201, answer);
}

static void make_invite(struct call *call) {
    struct refusal why;
    char code[SECRET_CODE_SIZE];
    json_t *invite = invite_code_make(call->input, code, &why);
    if (!invite) {
        call_refuse(call, &why);
        return;
    }
    json_object_set_new(call->notes, "code", json_string(code));
    admin_write(call, (struct admin_act){.kind = "invite", .subject = json_text_at(invite, "id")},
                "add_invite", invite, on_invite_stored);
}

static void list_invites(struct call *call) {
    call_answer_query(call, "list_invites", NULL);
}

static void revoke_invite(struct call *call) {
    char id[INVITE_ID_SIZE];
    invite_code_id(call->subject, id);
    admin_write(call, (struct admin_act){.kind = "revoke", .subject = id}, "revoke_invite",
                json_pack("{ss}", "id", id), admin_confirm);
}

const struct route invite_routes[] = {
    {"POST", "admin/invites", ACCESS_ADMIN, make_invite},
    {"GET", "admin/invites/open", ACCESS_ADMIN, list_invites},
    {"POST", "admin/invites/*/revoke", ACCESS_ADMIN, revoke_invite},
    {0},
};
