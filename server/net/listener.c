/* Accepts connections. The listener of libwebsockets would also read their requests. */
#include "base/alloc.h"
#include "base/log.h"
#include "net/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

enum { BACKLOG = 4096, PAUSE_MS = 100 };
/* Each brings a request to the next turn, and a crowd must not hold up those in play. */
enum { ACCEPTS_A_TURN = 16 };

static const struct http_refusal server_full = {503, "server_full",
                                                "The server has all the connections that it can"};

static void set_option(int descriptor, int level, int option, int value) {
    setsockopt(descriptor, level, option, &value, sizeof value);
}

static void make_nonblocking(int descriptor) {
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
}

/* The socket, or minus an errno. */
static int listen_on(const struct addrinfo *address) {
    int descriptor = socket(address->ai_family, SOCK_STREAM, 0);
    if (descriptor < 0)
        return -errno;
    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    if (address->ai_family == AF_INET6)
        set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(descriptor, BACKLOG) != 0) {
        int error = errno;
        close(descriptor);
        return -error;
    }
    make_nonblocking(descriptor);
    return descriptor;
}

static int listen_in_family(const struct net_settings *settings, int family) {
    char port[16];
    snprintf(port, sizeof port, "%d", settings->port);
    struct addrinfo hints = {
        .ai_family = family, .ai_socktype = SOCK_STREAM, .ai_flags = AI_PASSIVE | AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    if (getaddrinfo(settings->host[0] ? settings->host : NULL, port, &hints, &found) != 0)
        return -EADDRNOTAVAIL;
    int descriptor = listen_on(found);
    freeaddrinfo(found);
    return descriptor;
}

static const char *fix_for(int error) {
    if (error == EADDRINUSE)
        return "stop the program that has it, or choose another with --port";
    if (error == EACCES)
        return "choose a --port of 1024 or more, and put a proxy in front";
    return "set host to an address of this machine, or leave it out for all of them";
}

bool listener_open(struct net *net, struct refusal *why) {
    const struct net_settings *settings = &net->settings;
    /* One IPv6 socket serves every interface; a name such as localhost means IPv4 first. */
    bool everywhere = !settings->host[0];
    net->listener = listen_in_family(settings, everywhere ? AF_INET6 : AF_INET);
    if (net->listener < 0 && net->listener != -EADDRINUSE && net->listener != -EACCES)
        net->listener = listen_in_family(settings, everywhere ? AF_INET : AF_INET6);
    if (net->listener < 0)
        return refuse(why, "cannot_listen", NULL, "cannot listen on port %d%s%s: %s; %s",
                      settings->port, everywhere ? "" : " of host ", settings->host,
                      uv_strerror(net->listener), fix_for(-net->listener));
    socklen_t size = sizeof net->bound;
    getsockname(net->listener, (struct sockaddr *)&net->bound, &size);
    uv_poll_init(net->loop, &net->listener_poll, net->listener);
    return true;
}

static void turn_away(int descriptor, const struct http_refusal *refusal) {
    /* Closing with input unread would reset the connection, and the answer could be lost. */
    char request[4096];
    (void)recv(descriptor, request, sizeof request, MSG_DONTWAIT);
    reply_send_refusal(descriptor, refusal, false);
    close(descriptor);
}

static void admit(struct net *net, int descriptor, struct address peer) {
    if (net->stats.connections >= (size_t)net->settings.max_connections) {
        if (refusals_note(net, NET_SERVER_FULL))
            log_warning("refused a connection, with %zu open: raise max-connections, and the limit "
                        "on open files with it",
                        net->stats.connections);
        turn_away(descriptor, &server_full);
        return;
    }
    struct connection *connection = connection_create(net, descriptor, peer);
    char key[ADDRESS_SIZE];
    address_key(&peer, key);
    /* A proxy's connections are many people's: they are counted once they say whose. */
    if (!networks_contain(net->settings.trusted_proxies, &peer) &&
        !address_counts_add(connection, key)) {
        teardown_free(connection);
        turn_away(descriptor, &http_address_full);
        return;
    }
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    request_reader_start(connection);
}

static void resume(struct timer *timer) {
    listener_start(CONTAINER_OF(timer, struct net, listener_pause));
}

/* The listener stays readable while accept fails, so the loop would spin. */
static void pause_accepting(struct net *net, int error) {
    if (refusals_note(net, NET_SERVER_FULL))
        log_warning("cannot accept connections for now: %s", uv_strerror(-error));
    uv_poll_stop(&net->listener_poll);
    timers_set(&net->timers, &net->listener_pause, net_now_ms(net) + PAUSE_MS, resume);
}

static void accept_some(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    struct net *net = CONTAINER_OF(poll, struct net, listener_poll);
    for (int i = 0; i < ACCEPTS_A_TURN; i++) {
        struct sockaddr_storage peer = {0};
        socklen_t size = sizeof peer;
        int descriptor = accept(net->listener, (struct sockaddr *)&peer, &size);
        if (descriptor >= 0) {
            admit(net, descriptor, address_from_socket(&peer));
        } else if (errno != ECONNABORTED && errno != EINTR) {
            if (errno != EAGAIN)
                pause_accepting(net, errno);
            return;
        }
    }
}

void listener_start(struct net *net) {
    uv_poll_start(&net->listener_poll, UV_READABLE, accept_some);
}

void listener_close(struct net *net) {
    if (net->listener < 0)
        return;
    timers_cancel(&net->timers, &net->listener_pause);
    uv_close((uv_handle_t *)&net->listener_poll, NULL);
    close(net->listener);
    net->listener = -1;
}
