/* The least that any server must do for a move: one read, and one write to each player. It checks
 * nothing, and understands only what nolpan-load sends. */
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { MAX_SOCKETS = 65536, SEATS = 4, SIDE = 16, EVENTS = 1024, FRAME_HEADER = 6 };

struct room {
    int sockets[SEATS], seq;
    bool flagged[SIDE * SIDE];
};

struct player {
    bool upgraded;
    int room, seat;
};

struct floor {
    struct room rooms[MAX_SOCKETS / SEATS];
    struct player players[MAX_SOCKETS];
};

static int number_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    return found ? (int)strtol(found + strlen(key), NULL, 10) : 0;
}

static void upgrade(struct floor *floor, int socket, const char *request) {
    static const char answer[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
    struct player player = {true, number_after(request, "room="), number_after(request, "seat=")};
    floor->players[socket] = player;
    if (player.room >= 0)
        floor->rooms[player.room].sockets[player.seat] = socket;
    send(socket, answer, sizeof answer - 1, MSG_NOSIGNAL);
}

static void play(struct floor *floor, const struct player *player, char *frame, ssize_t length) {
    char *move = frame + FRAME_HEADER, diff[128] = {(char)0x81};
    for (ssize_t i = 0; i < length - FRAME_HEADER; i++)
        move[i] ^= frame[2 + i % 4];
    struct room *room = &floor->rooms[player->room];
    int x = number_after(move, "\"x\":"), y = number_after(move, "\"y\":");
    bool flagged = room->flagged[y * SIDE + x] ^= true;
    diff[1] = (char)snprintf(diff + 2, sizeof diff - 2,
                             "{\"type\":\"diff\",\"seq\":%d,\"by\":%d,\"cells\":[[%d,%d,\"%c\"]]}",
                             ++room->seq, player->seat, x, y, flagged ? 'F' : '.');
    for (int seat = 0; seat < SEATS; seat++)
        send(room->sockets[seat], diff, 2 + (size_t)diff[1], MSG_NOSIGNAL);
}

static void receive(struct floor *floor, int socket) {
    char input[1024];
    ssize_t length = recv(socket, input, sizeof input - 1, 0);
    if (length <= 0) {
        floor->players[socket].upgraded = false;
        close(socket);
        return;
    }
    input[length] = '\0';
    if (floor->players[socket].upgraded)
        play(floor, &floor->players[socket], input, length);
    else
        upgrade(floor, socket, input);
}

static void watch(int epoll, int socket) {
    epoll_ctl(epoll, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){.events = EPOLLIN, .data.fd = socket});
}

int main(void) {
    static struct floor floor;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), epoll = epoll_create1(0), on = 1;
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on); /* Its sockets inherit it. */
    if (bind(listener, (struct sockaddr *)&address, size) || listen(listener, SOMAXCONN) ||
        getsockname(listener, (struct sockaddr *)&address, &size)) {
        perror("floor");
        return EXIT_FAILURE;
    }
    watch(epoll, listener);
    printf("listening on http://127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    for (;;) {
        struct epoll_event events[EVENTS];
        int count = epoll_wait(epoll, events, EVENTS, -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.fd == listener)
                watch(epoll, accept(listener, NULL, NULL));
            else
                receive(&floor, events[i].data.fd);
        }
    }
}
