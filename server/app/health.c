#include "app/health.h"

#include <errno.h>
#include <netdb.h>
#include <sys/time.h>
#include <unistd.h>

enum { TIMEOUT_S = 3, ANSWER_SIZE = 2048 };

static const char *host_to_ask(const char *host) {
    bool everywhere = !host[0] || strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
    return everywhere ? "127.0.0.1" : host;
}

/* The socket, or minus an errno. */
static int connect_to_address(const struct addrinfo *address) {
    int descriptor = socket(address->ai_family, SOCK_STREAM, 0);
    if (descriptor < 0)
        return -errno;
    struct timeval timeout = {.tv_sec = TIMEOUT_S};
    setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    if (connect(descriptor, address->ai_addr, address->ai_addrlen) == 0)
        return descriptor;
    int error = errno;
    close(descriptor);
    return -error;
}

static int connect_to(const char *host, int port) {
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *found = NULL;
    int descriptor = -EADDRNOTAVAIL;
    if (getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found) != 0)
        return descriptor;
    for (const struct addrinfo *address = found; address && descriptor < 0;
         address = address->ai_next)
        descriptor = connect_to_address(address);
    freeaddrinfo(found);
    return descriptor;
}

static void ask(int descriptor, const char *base_path, char answer[ANSWER_SIZE]) {
    dprintf(descriptor, "GET %shealthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
            base_path);
    ssize_t length = recv(descriptor, answer, ANSWER_SIZE - 1, MSG_WAITALL);
    answer[length > 0 ? length : 0] = '\0';
}

bool health_check(const struct settings *settings, struct refusal *why) {
    if (settings->port == 0)
        return refuse(why, "usage", NULL, "health needs the --port that the server printed, not 0");
    const char *host = host_to_ask(settings->host);
    int descriptor = connect_to(host, settings->port);
    if (descriptor < 0)
        return refuse(why, "unhealthy", NULL, "no server answers on port %d of %s: %s",
                      settings->port, host, strerror(-descriptor));
    char answer[ANSWER_SIZE];
    ask(descriptor, settings->base_path, answer);
    close(descriptor);
    if (strncmp(answer, "HTTP/1.1 200 ", strlen("HTTP/1.1 200 ")) == 0)
        return true;
    const char *body = strstr(answer, "\r\n\r\n");
    if (!body)
        return refuse(why, "unhealthy", NULL, "port %d of %s gave no answer within %d s",
                      settings->port, host, TIMEOUT_S);
    return refuse(why, "unhealthy", NULL, "%shealthz answered %.*s: %s", settings->base_path,
                  (int)strcspn(answer, "\r"), answer, body + strlen("\r\n\r\n"));
}
