/* The routes under /api/me. */
#include "api/credentials.h"
#include "api/guesses.h"
#include "api/turnstile.h"
#include "base/names.h"

static const struct rate_rule CHANGES_A_PLAYER = {.burst = 20, .interval_ms = 5000};
static const struct rate_rule EXPORTS_A_PLAYER = {.burst = 5, .interval_ms = 60000};

static void show_caller(struct call *call) {
    call_answer(call, 200,
                json_pack("{so sO sO}", "player", player_to_json(&call->player), "role",
                          json_object_get(call->caller, "role"), "email",
                          json_object_get(call->caller, "email")));
}

static void on_renamed(struct call *call, const json_t *answer) {
    (void)answer;
    hub_update_player(call->api->hub, &call->player);
    call_answer(call, 200, json_pack("{so}", "player", player_to_json(&call->player)));
}

static void store_name(struct call *call, const json_t *nothing) {
    (void)nothing;
    call_write(call, "rename_guest", credentials_naming(call), on_renamed);
}

static void rename_guest(struct call *call) {
    struct refusal why;
    if (!call->player.guest)
        call_fail(call, "not_guest", NULL, "only a guest can change name");
    else if (!name_read(call->input, &call->player, &why))
        call_refuse(call, &why);
    else if (call_spend(call, "changes", call->player.id, CHANGES_A_PLAYER))
        call_query(call, "check_guest_name", credentials_naming(call), store_name);
}

/* A token alone does not change or delete an account: `next` is given its secrets, to verify. */
static void find_own_secrets(struct call *call, call_step *next) {
    struct refusal why;
    const char *password = "";
    if (!json_read_text(call->input, "password", REQUIRED, &password, &why))
        call_refuse(call, &why);
    else if (call_spend(call, "changes", call->player.id, CHANGES_A_PLAYER) &&
             guesses_count_for_caller(call))
        call_query(call, "find_secrets", json_pack("{ss}", "player", call->player.id), next);
}

static void verify(struct call *call, const json_t *secrets, const char *new_field,
                   call_step *next) {
    json_object_set_new(call->notes, "password_epoch",
                        json_integer(json_int_at(secrets, "password_epoch")));
    struct password_task task = {"password", new_field, json_text_at(secrets, "password_hash"),
                                 "wrong_password"};
    credentials_work(call, task, next);
}

static void set_secret(struct call *call, const char *key, const char *hash, call_step *next) {
    call_write(call, "set_secrets",
               json_pack("{ss sO ss ss}", "player", call->player.id, "password_epoch",
                         json_object_get(call->notes, "password_epoch"), "token_hash",
                         call->token_hash, key, hash),
               next);
}

static void on_password_changed(struct call *call, const json_t *answer) {
    hub_revoke_player(call->api->hub, call->player.id, call->token_hash);
    call_confirm(call, answer);
}

static void store_password(struct call *call, const json_t *hashed) {
    set_secret(call, "password_hash", json_text_at(hashed, "password_hash"), on_password_changed);
}

static void verify_for_new_password(struct call *call, const json_t *secrets) {
    verify(call, secrets, "new_password", store_password);
}

static void change_password(struct call *call) {
    struct refusal why;
    if (credentials_check_new_password(call, "new_password", &why))
        find_own_secrets(call, verify_for_new_password);
    else
        call_refuse(call, &why);
}

static void on_code_stored(struct call *call, const json_t *answer) {
    (void)answer;
    call_answer(call, 200,
                json_pack("{ss}", "recovery_code", json_text_at(call->notes, "recovery_code")));
}

static void store_code(struct call *call, const json_t *hashed) {
    (void)hashed;
    set_secret(call, "recovery_hash", credentials_new_recovery_code(call), on_code_stored);
}

static void verify_for_new_code(struct call *call, const json_t *secrets) {
    verify(call, secrets, NULL, store_code);
}

static void renew_recovery_code(struct call *call) {
    find_own_secrets(call, verify_for_new_code);
}

static void on_deleted(struct call *call, const json_t *answer) {
    (void)answer;
    hub_remove_player(call->api->hub, call->player.id);

    credentials_answer_logged_out(call);
}

static void store_deletion(struct call *call, const json_t *hashed) {
    (void)hashed;
    call_write(call, "delete_player", json_pack("{ss}", "player", call->player.id), on_deleted);
}

static void verify_for_deletion(struct call *call, const json_t *secrets) {
    verify(call, secrets, NULL, store_deletion);
}

static void delete_caller(struct call *call) {
    if (call->player.guest || (call->signed_on && !json_bool_at(call->caller, "has_password")))
        store_deletion(call, NULL);
    else
        find_own_secrets(call, verify_for_deletion);
}

static void on_exported(struct call *call, const json_t *answer) {
    buffer_append_text(&call->headers,
                       "Content-Disposition: attachment; filename=\"nolpan-export.json\"\r\n");
    call_pass_on(call, answer);
}

static void read_export(struct call *call, const json_t *nothing) {
    (void)nothing;
    call_query(call, "player_export", json_pack("{ss}", "player", call->player.id), on_exported);
}

static void export_caller(struct call *call) {
    call->is_large = true;
    if (call_spend(call, "exports", call->player.id, EXPORTS_A_PLAYER))
        turnstile_enter(&call->api->exports, call, read_export);
}

const struct route account_routes[] = {
    {"GET", "me", ACCESS_PLAYER, show_caller},
    {"POST", "me/name", ACCESS_PLAYER, rename_guest},
    {"POST", "me/password", ACCESS_ACCOUNT, change_password},
    {"POST", "me/recovery-code", ACCESS_ACCOUNT, renew_recovery_code},
    {"POST", "me/delete", ACCESS_PLAYER, delete_caller},
    {"GET", "me/export", ACCESS_PLAYER, export_caller},
    {0},
};
