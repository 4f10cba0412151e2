#include "cluster/nats/connection.h"

#include "base/alloc.h"
#include "base/log.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

enum {
    MAX_URLS = 16,
    CONNECT_TRIES = 20,
    STREAM_TRIES = 40,
    PAUSE_MS = 250,
    PING_MS = 1000,
    WAIT_MS = 3000,
    REPLICAS = 3
};

#define NS_A_MS INT64_C(1000000)

bool nats_connection_refuse(const char *action, natsStatus status, struct refusal *why) {
    const char *detail = nats_GetLastError(NULL);
    const char *after_place = detail ? strstr(detail, "): ") : NULL;
    return refuse(why, "nats_failing", "cluster", "cannot %s: %s", action,
                  after_place ? after_place + 3 : natsStatus_GetText(status));
}

static void log_loss(natsConnection *nats, void *context) {
    (void)context;
    if (!natsConnection_IsClosed(nats))
        log_warning("the connection to NATS is lost; trying its servers again");
}

static void log_return(natsConnection *nats, void *context) {
    (void)nats, (void)context;
    log_info("connected to NATS again");
}

static void log_trouble(natsConnection *nats, natsSubscription *subscription, natsStatus status,
                        void *context) {
    (void)nats, (void)subscription, (void)context;
    log_warning("NATS: %s", natsStatus_GetText(status));
}

static natsStatus set_servers(natsOptions *options, const char *urls) {
    char *text = alloc_text(urls), *rest = NULL;
    const char *list[MAX_URLS];
    int count = 0;
    for (char *url = strtok_r(text, ", ", &rest); url && count < MAX_URLS;
         url = strtok_r(NULL, ", ", &rest))
        list[count++] = url;
    natsStatus status = natsOptions_SetServers(options, list, count);
    free(text);
    return status;
}

static natsStatus make_options(const struct cluster_settings *settings, natsOptions **options) {
    natsStatus status = natsOptions_Create(options);
    if (status != NATS_OK)
        return status;
    natsOptions_SetName(*options, "nolpan");
    natsOptions_SetSendAsap(*options, true);
    natsOptions_SetMaxReconnect(*options, -1);
    natsOptions_SetReconnectWait(*options, PAUSE_MS);
    /* The buffer for an outage can be small, since whatever matters is sent again. */
    natsOptions_SetReconnectBufSize(*options, 1);
    natsOptions_SetPingInterval(*options, PING_MS);
    natsOptions_SetWriteDeadline(*options, WAIT_MS);
    natsOptions_SetDisconnectedCB(*options, log_loss, NULL);
    natsOptions_SetReconnectedCB(*options, log_return, NULL);
    natsOptions_SetErrorHandler(*options, log_trouble, NULL);
    if (strncasecmp(settings->urls, "tls://", strlen("tls://")) == 0)
        status = natsOptions_SetSecure(*options, true);
    if (status == NATS_OK && settings->credentials[0])
        status = natsOptions_SetUserCredentialsFromFiles(*options, settings->credentials, NULL);
    return status == NATS_OK ? set_servers(*options, settings->urls) : status;
}

bool nats_connection_check(struct nats_connection *connection, struct refusal *why) {
    if (natsConnection_IsClosed(connection->nats)) {
        const char *reason = NULL;
        natsConnection_GetLastError(connection->nats, &reason);
        return refuse(why, "cluster_failing", "cluster", "NATS has closed the connection (%s)",
                      reason ? reason : "");
    }
    int64_t limit = natsConnection_GetMaxPayload(connection->nats);
    return limit >= NATS_PAYLOAD_BYTES || refuse(why, "cluster_failing", "cluster",
                                                 "NATS has a max_payload of %" PRId64
                                                 " bytes; raise it to at least its default, %d",
                                                 limit, NATS_PAYLOAD_BYTES);
}

static bool connect_within(int tries, struct nats_connection *connection,
                           const struct cluster_settings *settings, struct refusal *why) {
    *connection = (struct nats_connection){0};
    natsOptions *options = NULL;
    natsStatus status = make_options(settings, &options);
    if (status == NATS_OK)
        status = natsConnection_Connect(&connection->nats, options);
    while (status == NATS_NO_SERVER && --tries > 0) {
        nats_Sleep(PAUSE_MS);
        status = natsConnection_Connect(&connection->nats, options);
    }
    natsOptions_Destroy(options);
    if (status == NATS_OK)
        status = natsConnection_JetStream(&connection->jetstream, connection->nats,
                                          &(jsOptions){.Wait = WAIT_MS});
    /* The URL may hold a password, so it is not repeated. */
    if (status != NATS_OK)
        return refuse(why, "cluster_failing", "cluster",
                      "cannot connect to NATS (%s); check that nats-server runs where the setting "
                      "\"cluster\" says, and the credentials",
                      natsStatus_GetText(status));
    return nats_connection_check(connection, why);
}

bool nats_connection_open(struct nats_connection *connection,
                          const struct cluster_settings *settings, struct refusal *why) {
    return connect_within(CONNECT_TRIES, connection, settings, why);
}

bool nats_connection_try(struct nats_connection *connection,
                         const struct cluster_settings *settings, struct refusal *why) {
    return connect_within(1, connection, settings, why);
}

void nats_connection_close(struct nats_connection *connection) {
    jsCtx_Destroy(connection->jetstream);
    natsConnection_Destroy(connection->nats);
    *connection = (struct nats_connection){0};
}

void nats_connection_end_library(void) {
    nats_CloseAndWait(WAIT_MS);
}

static natsStatus try_stream(jsCtx *jetstream, jsStreamConfig *config, jsErrCode *code) {
    jsStreamInfo *info = NULL;
    natsStatus status = js_GetStreamInfo(&info, jetstream, config->Name, NULL, code);
    jsStreamInfo_Destroy(info);
    if (status != NATS_NOT_FOUND)
        return status;
    config->Replicas = REPLICAS;
    status = js_AddStream(NULL, jetstream, config, NULL, code);
    if (*code != JSStreamReplicasNotSupportedErr)
        return status;
    config->Replicas = 1;
    return js_AddStream(NULL, jetstream, config, NULL, code);
}

/* JetStream may still be electing its leaders, and another node may be making the same stream. */
static bool make_stream(jsCtx *jetstream, jsStreamConfig config, const char *subjects,
                        struct refusal *why) {
    config.Subjects = &subjects;
    config.SubjectsLen = 1;
    config.Storage = js_FileStorage;
    jsErrCode code = 0;
    natsStatus status = try_stream(jetstream, &config, &code);
    for (int tries = 1; status != NATS_OK && tries < STREAM_TRIES; tries++) {
        nats_Sleep(PAUSE_MS);
        status = try_stream(jetstream, &config, &code);
    }
    if (status == NATS_NO_RESPONDERS || code == JSNotEnabledErr ||
        code == JSNotEnabledForAccountErr)
        return refuse(why, "cluster_failing", "cluster",
                      "NATS answers, but JetStream does not; start nats-server with -js");
    return status == NATS_OK ||
           nats_connection_refuse("make its streams in JetStream", status, why);
}

bool nats_connection_make_streams(struct nats_connection *connection, struct refusal *why) {
    struct rng rng;
    uint8_t seed[RNG_SEED_SIZE];
    char cluster[ID_SIZE];
    randombytes_buf(seed, sizeof seed);
    rng_seed(&rng, seed);
    id_generate(&rng, cluster);
    jsStreamConfig ledger = {.Name = LEDGER_STREAM,
                             .Description = cluster,
                             .RePublish = &(jsRePublish){.Source = LEDGER_SUBJECT,
                                                         .Destination = SEEN_SUBJECTS "ledger"}};
    /* A key-value bucket is a stream of this shape. */
    jsStreamConfig directory = {.Name = DIRECTORY_STREAM,
                                .MaxMsgsPerSubject = 1,
                                .MaxAge = DIRECTORY_TTL_MS * NS_A_MS,
                                .Discard = js_DiscardNew,
                                .AllowRollup = true,
                                .DenyDelete = true,
                                .RePublish =
                                    &(jsRePublish){.Source = DIRECTORY_SUBJECTS ">",
                                                   .Destination = SEEN_SUBJECTS "directory.>"}};
    jsStreamConfig rooms = {.Name = ROOMS_STREAM, .AllowRollup = true};
    jsStreamConfig snapshot = {.Name = SNAPSHOT_STREAM};
    return make_stream(connection->jetstream, ledger, LEDGER_SUBJECT, why) &&
           make_stream(connection->jetstream, directory, DIRECTORY_SUBJECTS ">", why) &&
           make_stream(connection->jetstream, rooms, ROOM_SUBJECTS "*", why) &&
           make_stream(connection->jetstream, snapshot, SNAPSHOT_SUBJECTS "*", why);
}

bool nats_connection_measure_ledger(struct nats_connection *connection,
                                    struct ledger_extent *extent, struct refusal *why) {
    jsStreamInfo *info = NULL;
    natsStatus status = NATS_TIMEOUT;
    for (int tries = 0; status != NATS_OK && status != NATS_NOT_FOUND && tries < REPLICAS; tries++)
        status = js_GetStreamInfo(&info, connection->jetstream, LEDGER_STREAM, NULL, NULL);
    if (status != NATS_OK)
        return nats_connection_refuse("find the cluster's ledger", status, why);
    *extent = (struct ledger_extent){.first = info->State.FirstSeq,
                                     .last = info->State.LastSeq,
                                     .replicas = (int)info->Config->Replicas};
    text_copy(extent->cluster, ID_SIZE, info->Config->Description ? info->Config->Description : "");
    jsStreamInfo_Destroy(info);
    return true;
}
