#include "api/credentials.h"

#include "api/cookies.h"
#include "api/guesses.h"
#include "api/password.h"
#include "base/alloc.h"

#include <sodium.h>
#include <stdlib.h>

bool credentials_check_new_password(const struct call *call, const char *field,
                                    struct refusal *why) {
    const char *typed = "";
    if (!json_read_text(call->input, field, REQUIRED, &typed, why))
        return false;
    char *password = text_normalised(typed, PASSWORD_MAX_CHARACTERS);
    size_t length = password ? text_count_characters(password) : SIZE_MAX;
    free(password);
    int least = call->api->settings.password_min_length;
    if (length < (size_t)least)
        return refuse_past(why, least, "too_short", field, "\"%s\" must be at least %d characters",
                           field, least);
    if (length > PASSWORD_MAX_CHARACTERS)
        return refuse_past(why, PASSWORD_MAX_CHARACTERS, "too_long", field,
                           "\"%s\" may be at most %d characters", field, PASSWORD_MAX_CHARACTERS);
    return true;
}

struct password_job {
    struct job job;
    struct api *api;
    request_id call;
    struct password_cost cost;
    const char *wrong_code;
    char *given, *fresh;
    char stored_hash[PASSWORD_HASH_SIZE], new_hash[PASSWORD_HASH_SIZE];
    enum { PASSWORD_FAILED, PASSWORD_WRONG, PASSWORD_DONE } outcome;
};

static void run_job(struct job *base, const atomic_bool *stopping) {
    (void)stopping;
    struct password_job *job = CONTAINER_OF(base, struct password_job, job);
    if (job->given && !password_verify(job->given, job->stored_hash, job->cost)) {
        job->outcome = PASSWORD_WRONG;
        return;
    }
    const char *to_hash = job->fresh;
    if (!to_hash && password_needs_rehash(job->stored_hash, job->cost))
        to_hash = job->given;
    if (!to_hash || password_hash(to_hash, job->cost, job->new_hash))
        job->outcome = PASSWORD_DONE;
}

static void wipe(char *password) {
    if (password)
        sodium_memzero(password, strlen(password));
    free(password);
}

static void end_job(struct job *base, bool ran) {
    struct password_job *job = CONTAINER_OF(base, struct password_job, job);
    struct call *call = call_find(job->api, job->call);
    if (job->given && job->outcome != PASSWORD_WRONG)
        guesses_refund(call);
    if (!ran || job->outcome == PASSWORD_FAILED) {
        call_fail(call, "busy", NULL, "too many people are logging in; try again in a moment");
    } else if (job->outcome == PASSWORD_WRONG) {
        bool is_login = strcmp(job->wrong_code, "bad_login") == 0;
        call_fail(call, job->wrong_code, is_login ? NULL : "password",
                  is_login ? "the name or the password is wrong" : "the password is wrong");
    } else {
        json_t *answer =
            json_pack("{ss*}", "password_hash", job->new_hash[0] ? job->new_hash : NULL);
        call->next(call, answer);
        json_decref(answer);
    }
    wipe(job->given);
    wipe(job->fresh);
    free(job);
}

/* One that is too long to be valid is checked as "", which matches no account either. */
static char *read_password(const struct call *call, const char *field) {
    if (!field)
        return NULL;
    char *password = text_normalised(json_text_at(call->input, field), PASSWORD_MAX_CHARACTERS);
    return password ? password : alloc_text("");
}

void credentials_work(struct call *call, struct password_task task, call_step *next) {
    const struct api_settings *settings = &call->api->settings;
    struct password_job *job = alloc_zeroed(1, sizeof *job);
    *job = (struct password_job){.job = {run_job, end_job},
                                 .api = call->api,
                                 .call = call->id,
                                 .cost = {settings->password_memory_mib, settings->password_passes},
                                 .wrong_code = task.wrong_code,
                                 .given = read_password(call, task.given_field),
                                 .fresh = read_password(call, task.new_field)};
    text_copy(job->stored_hash, sizeof job->stored_hash, task.stored_hash ? task.stored_hash : "");
    call->next = next;
    const struct job_port *jobs = &call->api->ports.jobs;
    if (!jobs->submit(jobs->self, JOB_PASSWORD, call->payer, &job->job))
        end_job(&job->job, false);
}

const char *credentials_new_token(struct call *call) {
    token_generate(&call->api->rng, call->token);
    token_hash(call->token, call->token_hash);
    return call->token_hash;
}

const char *credentials_new_recovery_code(struct call *call) {
    char code[SECRET_CODE_SIZE], hash[TOKEN_HASH_SIZE];
    secret_code_generate(code);
    secret_code_hash(code, hash);
    json_object_set_new(call->notes, "recovery_code", json_string(code));
    json_object_set_new(call->notes, "recovery_hash", json_string(hash));
    return json_text_at(call->notes, "recovery_hash");
}

void credentials_answer_session(struct call *call, int status) {
    cookies_set(call, call->token);
    call_answer(call, status,
                json_pack("{ss so sO*}", "token", call->token, "player",
                          player_to_json(&call->player), "recovery_code",
                          json_object_get(call->notes, "recovery_code")));
}

void credentials_answer_logged_out(struct call *call) {
    cookies_set(call, "");
    call_answer(call, 204, NULL);
}

json_t *credentials_naming(const struct call *call) {
    return json_pack("{so sb}", "player", player_to_json(&call->player), "distinct", 1);
}
