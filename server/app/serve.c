#include "app/serve.h"

#include "api/branding/logo.h"
#include "api/site.h"
#include "app/machine.h"
#include "app/metrics.h"
#include "app/part_settings.h"
#include "base/alloc.h"
#include "base/calendar.h"
#include "base/log.h"
#include "catalog/editions.h"
#include "events/conductor.h"

#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <time.h>

/* A stop waits for at most the sum of these times, which must stay under 2 s. */
enum {
    STOP_COMMIT_MS = 1000,
    STOP_HANDOVER_MS = 500,
    STOP_CLOSE_MS = 400,
    STOP_MAX_CONNECTIONS = 1000
};

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

struct server {
    const struct settings *settings;
    const struct serve_extension *extension; /* NULL on an ordinary server. */
    uv_loop_t loop;
    uv_prepare_t before_sleep;
    uv_timer_t alarm;
    uv_async_t wake;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    int64_t alarm_due_ms, started_unix_ms;
    bool stopping;
    struct loop_lag lag;
    char lan_origin[LAN_ORIGIN_SIZE];

    struct registry *games;
    struct catalog *catalog;
    struct editions *editions;
    struct cluster *cluster; /* NULL on a single server. */
    struct store *store;
    struct net *net;
    struct workers *workers;
    struct hub *hub;
    struct conductor *conductor;
    struct api *api;
    struct site *site;
    struct branding *branding;
    struct buffer logo;
    struct webhook *webhook; /* NULL if there is none. */
};

/* The loop's own time, read once a turn, so that the hub's deadlines and its timer agree. */
static int64_t steady_ms(void *self) {
    return (int64_t)uv_now(&((struct server *)self)->loop);
}

static int64_t unix_ms(void *self) {
    (void)self;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int64_t fine_ns(void *self) {
    (void)self;
    return (int64_t)uv_hrtime();
}

static struct clock_port clock_of(struct server *server) {
    return (struct clock_port){
        .self = server, .steady_ms = steady_ms, .unix_ms = unix_ms, .fine_ns = fine_ns};
}

static int64_t earlier(int64_t a_ms, int64_t b_ms) {
    return a_ms < b_ms ? a_ms : b_ms;
}

/* Waking the loop is its whole job: the turn before the next sleep does what is due. */
static void on_alarm(uv_timer_t *alarm) {
    struct server *server = CONTAINER_OF(alarm, struct server, alarm);
    loop_lag_note(&server->lag, steady_ms(server) - server->alarm_due_ms);
    server->alarm_due_ms = 0;
}

static void set_alarm(struct server *server, int64_t due_ms) {
    int64_t now_ms = steady_ms(server);
    due_ms = due_ms > now_ms ? due_ms : now_ms;
    if (due_ms == server->alarm_due_ms)
        return;
    server->alarm_due_ms = due_ms;
    uv_timer_start(&server->alarm, on_alarm, (uint64_t)(due_ms - now_ms), 0);
}

static int64_t run_hub_in_cluster(struct server *server) {
    cluster_begin_turn(server->cluster);
    int64_t hub_due_ms = hub_turn(server->hub);
    if (cluster_fault(server->cluster) && !server->stopping) {
        server->stopping = true;
        uv_stop(&server->loop);
    }
    return earlier(hub_due_ms, cluster_end_turn(server->cluster));
}

/* Store, then tell: the hub releases only what is committed, and each client gets one write. */
static void end_turn(uv_prepare_t *prepare) {
    struct server *server = CONTAINER_OF(prepare, struct server, before_sleep);
    int64_t upkeep_due_ms = earlier(api_turn(server->api), branding_turn(server->branding));
    if (!server->stopping)
        upkeep_due_ms = earlier(upkeep_due_ms, conductor_turn(server->conductor));
    if (server->webhook)
        upkeep_due_ms = earlier(upkeep_due_ms, webhook_turn(server->webhook));
    const struct serve_extension *extension = server->extension;
    if (extension)
        upkeep_due_ms = earlier(upkeep_due_ms, extension->turn(extension->self, steady_ms(server)));
    int64_t hub_due_ms = server->cluster ? run_hub_in_cluster(server) : hub_turn(server->hub);
    store_flush(server->store);
    if (net_flush(server->net))
        hub_due_ms = steady_ms(server);
    set_alarm(server, earlier(earlier(hub_due_ms, net_due_ms(server->net)), upkeep_due_ms));
}

static void wake_loop(void *context) {
    uv_async_send(&((struct server *)context)->wake);
}

static void on_wake(uv_async_t *wake) {
    struct server *server = CONTAINER_OF(wake, struct server, wake);
    store_deliver(server->store);
    workers_deliver(server->workers);
}

static void on_stop_signal(uv_signal_t *handle, int number) {
    struct server *server = handle->data;
    if (server->stopping)
        return;
    log_info("stopping: %s", strsignal(number));
    server->stopping = true;
    uv_stop(&server->loop);
}

static bool is_ignored(int signal_number) {
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void open_loop(struct server *server) {
    /* A client that has gone and a file that may not grow are errors to handle, not deaths. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    uv_prepare_init(&server->loop, &server->before_sleep);
    uv_timer_init(&server->loop, &server->alarm);
    uv_async_init(&server->loop, &server->wake, on_wake);
    /* These must not keep the loop running: a net that fails to start runs it to its end. */
    uv_unref((uv_handle_t *)&server->wake);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_unref((uv_handle_t *)&server->signals[i]);
        server->signals[i].data = server;
        if (stop_signals[i] != SIGHUP || !is_ignored(SIGHUP)) /* Under nohup, it stays ignored. */
            uv_signal_start(&server->signals[i], on_stop_signal, stop_signals[i]);
    }
}

static void close_loop_handles(struct server *server) {
    uv_close((uv_handle_t *)&server->before_sleep, NULL);
    uv_close((uv_handle_t *)&server->alarm, NULL);
    uv_close((uv_handle_t *)&server->wake, NULL);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
}

static bool open_net(struct server *server, struct refusal *why) {
    struct net_settings net_settings = settings_for_net(server->settings, clock_of(server));
    server->net = net_create(&server->loop, &net_settings, why);
    return server->net != NULL;
}

static bool join_cluster(struct server *server, struct refusal *why) {
    if (!server->settings->cluster[0])
        return true;
    struct cluster_settings settings = settings_for_cluster(server->settings);
    settings.wake = wake_loop;
    settings.wake_context = server;
    server->cluster = cluster_join(&settings, why);
    return server->cluster != NULL;
}

static bool open_store(struct server *server, struct refusal *why) {
    struct store_settings store_settings = settings_for_store(server->settings);
    store_settings.wake = wake_loop;
    store_settings.wake_context = server;
    server->store = store_open(&store_settings, why);
    return server->store != NULL;
}

static struct store_port store_of(const struct server *server) {
    return server->cluster ? cluster_store_port(server->cluster) : store_port(server->store);
}

static bool close_room(void *self, const char *code) {
    struct server *server = self;
    return server->cluster ? cluster_close_room(server->cluster, code)
                           : hub_close_room(server->hub, code);
}

static void restore_room(void *hub, const json_t *stored) {
    hub_restore_room(hub, stored);
}

static void create_editions(struct server *server) {
    server->editions =
        editions_create(server->games, server->catalog,
                        &(struct editions_ports){.store = store_of(server),
                                                 .jobs = workers_port(server->workers),
                                                 .clock = clock_of(server)});
}

static void create_hub(struct server *server) {
    struct hub_settings hub_settings = settings_for_hub(server->settings);
    hub_settings.games = server->games;
    hub_settings.shows_faults = server->extension != NULL;
    struct hub_ports ports = {.sockets = net_socket_port(server->net),
                              .store = store_of(server),
                              .jobs = workers_port(server->workers),
                              .clock = clock_of(server),
                              .editions = editions_port(server->editions)};
    uint8_t seed[RNG_SEED_SIZE];
    randombytes_buf(seed, sizeof seed);
    uv_update_time(&server->loop);
    struct cluster_ports node_ports = {store_port(server->store), ports.sockets, ports.clock};
    if (server->cluster) {
        ports.sockets = cluster_socket_port(server->cluster);
        ports.lobby = cluster_lobby_port(server->cluster);
        ports.cluster = cluster_hub_port(server->cluster);
    }
    server->hub = hub_create(&hub_settings, &ports, seed);
    if (server->cluster)
        cluster_start(server->cluster, &node_ports, server->hub);
    else
        store_each_live_room(server->store, restore_room, server->hub);
}

static void create_conductor(struct server *server) {
    struct conductor_ports ports = {.store = store_of(server),
                                    .local_store = store_port(server->store),
                                    .clock = clock_of(server)};
    server->conductor = conductor_create(&ports, server->hub);
}

static void write_metrics(void *self, struct buffer *out) {
    struct server *server = self;
    metrics_write(&(struct metrics_sources){.net = server->net,
                                            .hub = server->hub,
                                            .store = server->store,
                                            .workers = server->workers,
                                            .webhook = server->webhook,
                                            .lag = &server->lag,
                                            .started_unix_ms = server->started_unix_ms},
                  out);
}

static bool preview_room(void *self, const char *code, struct buffer *out) {
    struct server *server = self;
    return server->cluster ? cluster_preview_room(server->cluster, code, out)
                           : hub_preview_room(server->hub, code, out);
}

static void create_branding(struct server *server) {
    struct branding_settings settings = settings_for_branding(server->settings, &server->logo);
    settings.games = server->games;
    settings.catalog = server->catalog;
    server->branding = branding_create(
        &settings, &(struct branding_ports){.http = net_http_port(server->net),
                                            .lasting_http = net_lasting_http_port(server->net),
                                            .store = store_of(server),
                                            .jobs = workers_port(server->workers),
                                            .clock = clock_of(server),
                                            .rooms = server,
                                            .preview_room = preview_room});
}

static void create_site(struct server *server) {
    struct api_settings api_settings = settings_for_api(server->settings, server->lan_origin);
    api_settings.games = server->games;
    api_settings.catalog = server->catalog;
    struct api_ports api_ports = {.http = net_http_port(server->net),
                                  .lasting_http = net_lasting_http_port(server->net),
                                  .editions = editions_port(server->editions),
                                  .store = store_of(server),
                                  .jobs = workers_port(server->workers),
                                  .clock = clock_of(server),
                                  .rooms = server,
                                  .close_room = close_room};
    server->api = api_create(&api_settings, &api_ports, server->hub);
    struct site_ports site_ports = {.http = api_ports.http,
                                    .lasting_http = api_ports.lasting_http,
                                    .store = api_ports.store,
                                    .jobs = api_ports.jobs,
                                    .branding = server->branding,
                                    .self = server,
                                    .write_metrics = write_metrics};
    server->site = site_create(server->settings->web_client, &site_ports, server->api);
}

static void create_webhook(struct server *server) {
    struct receiver receiver = settings_for_webhook(server->settings);
    receiver.games = server->games;
    if (receiver.url[0])
        server->webhook =
            webhook_create(&receiver, &(struct webhook_ports){.store = store_of(server),
                                                              .clock = clock_of(server),
                                                              .in_cluster = server->cluster,
                                                              .wake = wake_loop,
                                                              .wake_context = server});
}

static void handle_request(void *self, const struct http_request *request) {
    const struct server *server = self;
    if (!server->extension || !server->extension->handle(server->extension->self, request))
        site_handle(server->site, request);
}

/* A single server waits, so that its first answers already go by the zone. */
static void tell_zone(struct server *server) {
    enum { WAIT_MS = 1000 };
    struct store_port store = store_of(server);
    store.write(store.self, "barrier",
                json_pack("{s{ss so sI}}", "zone", "name", server->settings->time_zone, "midnights",
                          calendar_midnights(), "at", (json_int_t)unix_ms(server)),
                (struct store_reply){0});
    if (!server->cluster)
        store_drain(server->store, WAIT_MS);
}

static void run(struct server *server) {
    server->workers = workers_create(machine_threads_a_lane(), wake_loop, server);
    create_editions(server);
    create_hub(server);
    create_conductor(server);
    create_branding(server);
    create_site(server);
    create_webhook(server);
    tell_zone(server);
    net_start(server->net, &(struct net_handlers){
                               .sockets = server->cluster ? cluster_socket_handlers(server->cluster)
                                                          : hub_socket_handlers(server->hub),
                               .self = server,
                               .handle_request = handle_request});
    uv_prepare_start(&server->before_sleep, end_turn);
    log_info("serving from the data folder %s, with %zu rooms restored", server->settings->data,
             hub_stats(server->hub).rooms);
    struct sockaddr_storage bound = net_bound_address(server->net);
    machine_find_lan_origin(&bound, 0, server->lan_origin);
    if (server->extension)
        server->extension->start(server->extension->self,
                                 &(struct serve_parts){.catalog = server->catalog,
                                                       .jobs = workers_port(server->workers),
                                                       .http = net_http_port(server->net),
                                                       .bound = bound});
    else
        machine_print_addresses(&bound, server->settings->base_path);
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

static void flush_sockets(uv_prepare_t *prepare) {
    net_flush(CONTAINER_OF(prepare, struct server, before_sleep)->net);
}

/* Clients get their last messages and a Close; one that does not answer is not waited for. */
static void close_sockets(struct server *server) {
    enum { POLL_MS = 10 };
    net_stop(server->net);
    uv_prepare_stop(&server->before_sleep); /* A running handle keeps its callback. */
    uv_prepare_start(&server->before_sleep, flush_sockets);
    uv_update_time(&server->loop);
    int64_t give_up_ms = steady_ms(server) + STOP_CLOSE_MS;
    while (!net_has_finished(server->net) && steady_ms(server) < give_up_ms) {
        set_alarm(server, earlier(steady_ms(server) + POLL_MS, net_due_ms(server->net)));
        uv_run(&server->loop, UV_RUN_ONCE);
    }
}

/* If NATS does not answer in time, the others take the rooms over when the lease runs out. */
static void leave_cluster(struct server *server) {
    enum { POLL_MS = 10 };
    int64_t give_up_ms = steady_ms(server) + STOP_HANDOVER_MS;
    cluster_begin_leaving(server->cluster);
    run_hub_in_cluster(server);
    while (!cluster_leave(server->cluster) && steady_ms(server) < give_up_ms) {
        uv_sleep(POLL_MS);
        uv_run(&server->loop, UV_RUN_NOWAIT);
    }
    cluster_stop(server->cluster);
}

static bool stop(struct server *server, struct refusal *why) {
    hub_stop(server->hub);
    if (server->webhook)
        webhook_stop(server->webhook);
    if (server->cluster)
        leave_cluster(server);
    workers_stop(server->workers);
    if (server->webhook)
        webhook_turn(server->webhook);
    hub_turn(server->hub);
    bool stored = store_drain(server->store, STOP_COMMIT_MS);
    hub_turn(server->hub);
    close_sockets(server);
    if (server->cluster && cluster_fault(server->cluster)) {
        *why = *cluster_fault(server->cluster);
        return false;
    }
    return stored || refuse(why, "storage_failing", NULL,
                            "stopped with changes that could not be stored; no player saw them");
}

/* The store's threads may wake the loop until it is closed, and the net tells the hub of each
 * socket that it still had. */
static void destroy(struct server *server, bool succeeded) {
    if (server->store)
        store_close(server->store);
    /* libwebsockets takes 0.1 ms to close each connection; the kernel needs no such time. */
    if (succeeded && net_stats(server->net).connections > STOP_MAX_CONNECTIONS)
        _Exit(EXIT_SUCCESS);
    if (succeeded && server->cluster && cluster_is_slow_to_destroy(server->cluster))
        _Exit(EXIT_SUCCESS);
    if (succeeded && server->webhook && webhook_is_sending(server->webhook))
        _Exit(EXIT_SUCCESS);
    if (server->webhook)
        webhook_destroy(server->webhook);
    close_loop_handles(server);
    if (server->net)
        net_destroy(server->net);
    if (server->cluster)
        cluster_destroy(server->cluster);
    if (server->hub) {
        site_destroy(server->site);
        branding_destroy(server->branding);
        api_destroy(server->api);
        conductor_destroy(server->conductor);
        hub_destroy(server->hub);
        editions_destroy(server->editions);
        workers_destroy(server->workers);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    catalog_destroy(server->catalog);
    registry_destroy(server->games);
    buffer_free(&server->logo);
}

bool serve(const struct settings *settings, struct refusal *why) {
    return serve_extended(settings, NULL, why);
}

bool serve_extended(const struct settings *settings, const struct serve_extension *extension,
                    struct refusal *why) {
    struct server server = {
        .settings = settings, .extension = extension, .started_unix_ms = unix_ms(NULL)};
    int error = uv_loop_init(&server.loop);
    if (error)
        return refuse(why, "no_event_loop", NULL, "cannot start the loop: %s", uv_strerror(error));
    open_loop(&server);
    server.games = registry_create();
    server.catalog = catalog_create(server.games);
    bool succeeded = logo_read(settings->site_logo, &server.logo, why) &&
                     catalog_load(server.catalog, settings->games, why) &&
                     join_cluster(&server, why) && open_store(&server, why) &&
                     open_net(&server, why);
    if (succeeded) {
        run(&server);
        succeeded = stop(&server, why);
    } else if (server.cluster) {
        cluster_stop(server.cluster);
    }
    destroy(&server, succeeded);
    return succeeded;
}
