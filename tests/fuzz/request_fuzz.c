/* Bytes on a real loopback connection, through libwebsockets and net/. Whatever they are, the
 * connection must end once its client has gone, and leave nothing behind.
 */
#include "net/net.h"
#include "support/test_games.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <unistd.h>

enum { TURNS_TO_READ = 16, TURNS_TO_CLOSE = 10000 };

struct rig {
    uv_loop_t loop;
    uv_prepare_t before_sleep;
    struct networks proxies;
    struct net *net;
    struct hub *hub;
};

static int64_t no_time(void *self) {
    (void)self;
    return 0;
}

static uint64_t none(void *self) {
    (void)self;
    return 0;
}

static bool never(void *self) {
    (void)self;
    return false;
}

static void drop_write(void *self, const char *operation, json_t *arguments,
                       struct store_reply reply) {
    (void)self, (void)operation, (void)reply;
    json_decref(arguments);
}

static bool refuse_query(void *self, const char *operation, json_t *arguments,
                         struct store_reply reply) {
    drop_write(self, operation, arguments, reply);
    return false;
}

static void echo(void *net, const struct http_request *request) {
    assert(request->path[0] == '/' && request->body_length <= HTTP_MAX_BODY_BYTES);
    struct http_port port = net_http_port(net);
    port.respond(port.self, request->id,
                 &(struct http_response){
                     .status = 200, .body = request->body, .body_length = request->body_length});
}

static void end_turn(uv_prepare_t *prepare) {
    struct rig *rig = prepare->data;
    do
        hub_turn(rig->hub);
    while (net_flush(rig->net));
}

static void start(struct rig *rig) {
    struct refusal why;
    signal(SIGPIPE, SIG_IGN);
    bool ready = sodium_init() >= 0 && uv_loop_init(&rig->loop) == 0 &&
                 networks_read("127.0.0.1", &rig->proxies, &why);
    rig->net = net_create(&rig->loop,
                          &(struct net_settings){.clock = {.fine_ns = no_time},
                                                 .host = "127.0.0.1",
                                                 .base_path = "/g/",
                                                 .allowed_origins = "",
                                                 .trusted_proxies = &rig->proxies,
                                                 .max_connections = 16},
                          &why);
    assert(ready && rig->net);
    struct hub_ports ports = {
        .sockets = net_socket_port(rig->net),
        .store = {.write = drop_write,
                  .query = refuse_query,
                  .written = none,
                  .committed = none,
                  .failing = never},
        .clock = {.steady_ms = no_time, .unix_ms = no_time, .fine_ns = no_time}};
    rig->hub = hub_create(&(struct hub_settings){.games = test_games(), .build = ""}, &ports,
                          (uint8_t[RNG_SEED_SIZE]){0});
    net_start(rig->net, &(struct net_handlers){.sockets = hub_socket_handlers(rig->hub),
                                               .self = rig->net,
                                               .handle_request = echo});
    uv_prepare_init(&rig->loop, &rig->before_sleep);
    rig->before_sleep.data = rig;
    uv_prepare_start(&rig->before_sleep, end_turn);
}

static void send_and_serve(struct rig *rig, int client, const uint8_t *data, size_t size) {
    (void)send(client, data, size, MSG_DONTWAIT);
    for (int turn = 0; turn < TURNS_TO_READ; turn++)
        uv_run(&rig->loop, UV_RUN_NOWAIT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct rig rig;
    if (!rig.net)
        start(&rig);
    rig.proxies.count = (int)(size % 2); /* Half the inputs come from a trusted proxy. */
    struct sockaddr_storage address = net_bound_address(rig.net);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    int failed = connect(client, (struct sockaddr *)&address, sizeof(struct sockaddr_in));
    assert(!failed || errno == EINTR); /* libFuzzer's alarm; the connection is made all the same. */

    /* A '~' parts two writes, so that requests come both pipelined and in turn. */
    const uint8_t *pause = memchr(data, '~', size);
    size_t first = pause ? (size_t)(pause - data) : size;
    send_and_serve(&rig, client, data, first);
    if (pause)
        send_and_serve(&rig, client, pause + 1, size - first - 1);

    /* A reset leaves no port in TIME_WAIT. */
    struct linger reset = {.l_onoff = 1};
    setsockopt(client, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    close(client);
    for (int turn = 0; net_stats(rig.net).connections > 0; turn++) {
        assert(turn < TURNS_TO_CLOSE);
        uv_run(&rig.loop, UV_RUN_NOWAIT);
    }
    assert(net_stats(rig.net).queued_bytes == 0 && net_stats(rig.net).websockets == 0);
    return 0;
}
