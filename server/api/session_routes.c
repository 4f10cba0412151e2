/* The routes that give a token, and the one that takes it back. */
#include "api/credentials.h"
#include "api/guesses.h"
#include "api/invite_code.h"
#include "api/password.h"
#include "base/names.h"

#include <sodium.h>

enum { EMAIL_MAX_CHARACTERS = 254 };
/* A whole event may arrive from one address at once. */
static const struct rate_rule GUESTS_AN_ADDRESS = {.burst = 1100, .interval_ms = 3000};
static const struct rate_rule SIGN_UPS_AN_ADDRESS = {.burst = 600, .interval_ms = 20000};

static void on_guest_added(struct call *call, const json_t *answer) {
    (void)answer;
    credentials_answer_session(call, 201);
}

static void add_guest(struct call *call) {
    struct refusal why;
    if (!call->api->settings.guests || call->api->settings.members_only) {
        call_fail(call, "guests_closed", NULL, "this server admits accounts only");
    } else if (!name_read(call->input, &call->player, &why) ||
               !json_read_bool(call->input, "program", OPTIONAL, &call->player.program, &why)) {
        call_refuse(call, &why);
    } else if (call_spend(call, "new guests", call->address, GUESTS_AN_ADDRESS)) {
        id_generate(&call->api->rng, call->player.id);
        call->player.guest = true;
        json_t *arguments = credentials_naming(call);
        json_object_set_new(arguments, "token_hash", json_string(credentials_new_token(call)));
        call_write(call, "add_guest", arguments, on_guest_added);
    }
}

static bool read_email(struct call *call, struct refusal *why) {
    const char *typed = "";
    char email[TEXT_SIZE(EMAIL_MAX_CHARACTERS)];
    if (!json_read_text(call->input, "email", OPTIONAL, &typed, why))
        return false;
    if (text_is_blank(typed))
        return true;
    if (!text_clean(typed, "email", EMAIL_MAX_CHARACTERS, email, why))
        return false;
    const char *at = strchr(email, '@');
    if (!at || at == email || !at[1] || strchr(at + 1, '@') || strchr(email, ' '))
        return refuse(why, "bad_email", "email", "\"email\" must look like name@example.org");
    json_object_set_new(call->notes, "email", json_string(email));
    return true;
}

static void on_account_added(struct call *call, const json_t *answer) {
    (void)answer;
    hub_update_player(call->api->hub, &call->player);
    credentials_answer_session(call, 201);
}

static void add_account(struct call *call, const json_t *hashed) {
    /* A guest keeps the token too, so that open sockets stay, and close at the log-out. */
    if (!call->player.guest) {
        id_generate(&call->api->rng, call->player.id);
        credentials_new_token(call);
    }
    call->player.guest = false;
    json_t *arguments = credentials_naming(call);
    json_object_update_new(
        arguments,
        json_pack("{sO* sO* ss ss ss}", "email", json_object_get(call->notes, "email"),
                  "invite_hash", json_object_get(call->notes, "invite_hash"), "password_hash",
                  json_text_at(hashed, "password_hash"), "recovery_hash",
                  credentials_new_recovery_code(call), "token_hash", call->token_hash));
    call_write(call, "add_account", arguments, on_account_added);
}

static void hash_first_password(struct call *call, const json_t *nothing) {
    (void)nothing;
    credentials_work(call, (struct password_task){.new_field = "password"}, add_account);
}

static bool read_invite(struct call *call, enum presence presence, struct refusal *why) {
    const char *typed = "";
    char hash[TOKEN_HASH_SIZE];
    if (!json_read_text(call->input, "invite", presence, &typed, why))
        return false;
    if (presence == REQUIRED || !text_is_blank(typed)) {
        invite_code_hash(typed, hash);
        json_object_set_new(call->notes, "invite_hash", json_string(hash));
    }
    return true;
}

static void find_invite(struct call *call, call_step *next) {
    call_query(call, "check_invite",
               json_pack("{sO}", "invite_hash", json_object_get(call->notes, "invite_hash")), next);
}

static void confirm_invite(struct call *call, const json_t *answer) {
    guesses_refund(call);
    call_confirm(call, answer);
}

static void find_invite_to_confirm(struct call *call, const json_t *nothing) {
    (void)nothing;
    find_invite(call, confirm_invite);
}

static void check_invite(struct call *call) {
    struct refusal why;
    if (read_invite(call, REQUIRED, &why))
        guesses_count_for_address(call, find_invite_to_confirm);
    else
        call_refuse(call, &why);
}

static void check_name(struct call *call) {
    if (call_spend(call, "sign-ups", call->address, SIGN_UPS_AN_ADDRESS))
        call_query(call, "check_account_name", credentials_naming(call), hash_first_password);
}

static void check_name_of_invited(struct call *call, const json_t *nothing) {
    (void)nothing;
    guesses_refund(call);
    check_name(call);
}

/* Before the name, or a stranger could ask which names the members have. */
static void find_invite_to_sign_up(struct call *call, const json_t *nothing) {
    (void)nothing;
    find_invite(call, check_name_of_invited);
}

static bool check_may_sign_up(const struct call *call, struct refusal *why) {
    const struct api_settings *settings = &call->api->settings;
    bool is_open = settings->registration && !settings->members_only;
    if (!is_open && !json_object_get(call->notes, "invite_hash"))
        return refuse(why, "registration_closed", NULL,
                      "this server takes no new accounts without an \"invite\"");
    return !call->banned || refuse(why, "banned", NULL, "this player is banned");
}

/* A guest who signs up is the same player afterwards, and so of the same kind. */
static bool read_program(struct call *call, struct refusal *why) {
    bool says_program = false;
    if (!json_read_bool(call->input, "program", OPTIONAL, &says_program, why))
        return false;
    if (!call->player.guest)
        call->player.program = says_program;
    return !says_program || player_check_is_program(&call->player, why);
}

static void sign_up(struct call *call) {
    struct refusal why;
    if (!read_invite(call, OPTIONAL, &why) || !check_may_sign_up(call, &why) ||
        !name_read(call->input, &call->player, &why) || !read_email(call, &why) ||
        !read_program(call, &why) || !credentials_check_new_password(call, "password", &why))
        call_refuse(call, &why);
    else if (json_object_get(call->notes, "invite_hash"))
        guesses_count_for_address(call, find_invite_to_sign_up);
    else
        check_name(call);
}

/* Reads "login" into the notes, checks `secret_field`, and counts the guess. */
static void begin_guess(struct call *call, const char *secret_field, call_step *next) {
    struct refusal why;
    const char *typed = "", *secret = "";
    char login[TEXT_SIZE(EMAIL_MAX_CHARACTERS)];
    if (!json_read_text(call->input, "login", REQUIRED, &typed, &why) ||
        !text_clean(typed, "login", EMAIL_MAX_CHARACTERS, login, &why) ||
        !json_read_text(call->input, secret_field, REQUIRED, &secret, &why)) {
        call_refuse(call, &why);
        return;
    }
    json_object_set_new(call->notes, "login", json_string(login));
    guesses_count_for_address(call, next);
}

static void find_account(struct call *call, call_step *next) {
    call_query(call, "find_secrets", json_pack("{ss}", "login", json_text_at(call->notes, "login")),
               next);
}

static void remember_account(struct call *call, const json_t *secrets) {
    call->player = player_from_json(json_object_get(secrets, "player"));
    json_object_set_new(call->notes, "password_epoch",
                        json_integer(json_int_at(secrets, "password_epoch")));
}

static json_t *new_session(struct call *call, const json_t *hashed) {
    return json_pack("{ss sO sO* ss}", "player", call->player.id, "password_epoch",
                     json_object_get(call->notes, "password_epoch"), "password_hash",
                     json_object_get(hashed, "password_hash"), "token_hash",
                     credentials_new_token(call));
}

static void on_logged_in(struct call *call, const json_t *answer) {
    (void)answer;
    credentials_answer_session(call, 200);
}

static void store_login(struct call *call, const json_t *hashed) {
    call_write(call, "log_in", new_session(call, hashed), on_logged_in);
}

static void verify_login(struct call *call, const json_t *secrets) {
    if (!guesses_count_for_login(call, json_text_at(call->notes, "login"), secrets))
        return;
    remember_account(call, secrets);
    struct password_task task = {.given_field = "password",
                                 .stored_hash = json_text_at(secrets, "password_hash"),
                                 .wrong_code = "bad_login"};
    credentials_work(call, task, store_login);
}

static void find_for_login(struct call *call, const json_t *nothing) {
    (void)nothing;
    find_account(call, verify_login);
}

static void log_in(struct call *call) {
    begin_guess(call, "password", find_for_login);
}

static void on_recovered(struct call *call, const json_t *answer) {
    (void)answer;
    hub_revoke_player(call->api->hub, call->player.id, NULL);
    credentials_answer_session(call, 200);
}

static void store_recovery(struct call *call, const json_t *hashed) {
    json_t *arguments = new_session(call, hashed);
    json_object_set_new(arguments, "recovery_hash",
                        json_string(credentials_new_recovery_code(call)));
    call_write(call, "set_secrets", arguments, on_recovered);
}

static void verify_recovery_code(struct call *call, const json_t *secrets) {
    if (!guesses_count_for_login(call, json_text_at(call->notes, "login"), secrets))
        return;
    char given[TOKEN_HASH_SIZE], stored[TOKEN_HASH_SIZE] = "";
    secret_code_hash(json_text_at(call->input, "recovery_code"), given);
    text_copy(stored, sizeof stored, json_text_at(secrets, "recovery_hash"));
    if (sodium_memcmp(given, stored, sizeof given) != 0) {
        call_fail(call, "bad_recovery_code", NULL, "the name or the recovery code is wrong");
        return;
    }
    guesses_refund(call);
    remember_account(call, secrets);
    credentials_work(call, (struct password_task){.new_field = "password"}, store_recovery);
}

static void find_for_recovery(struct call *call, const json_t *nothing) {
    (void)nothing;
    find_account(call, verify_recovery_code);
}

static void recover(struct call *call) {
    struct refusal why;
    if (credentials_check_new_password(call, "password", &why))
        begin_guess(call, "recovery_code", find_for_recovery);
    else
        call_refuse(call, &why);
}

static void on_logged_out(struct call *call, const json_t *answer) {
    (void)answer;
    hub_revoke_token(call->api->hub, call->player.id, call->token_hash);
    credentials_answer_logged_out(call);
}

/* Someone who is logged out already has what they asked for. Only a proxy can end its sign-on. */
static void log_out(struct call *call) {
    if (call->caller && !call->signed_on)
        call_write(call, "drop_token", json_pack("{ss}", "token_hash", call->token_hash),
                   on_logged_out);
    else
        credentials_answer_logged_out(call);
}

const struct route session_routes[] = {
    {"POST", "guest", ACCESS_PUBLIC, add_guest},
    {"POST", "signup", ACCESS_OPTIONAL, sign_up},
    {"POST", "login", ACCESS_PUBLIC, log_in},
    {"POST", "recover", ACCESS_PUBLIC, recover},
    {"POST", "logout", ACCESS_OPTIONAL, log_out},
    {"POST", "check-invite", ACCESS_PUBLIC, check_invite},
    {0},
};
