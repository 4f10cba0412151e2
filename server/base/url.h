/* An http or https address, in the parts that a request is made of. */
#ifndef BASE_URL_H
#define BASE_URL_H

#include <stdbool.h>

struct url {
    bool tls;
    int port;
    char host[256];      /* A name or an address, without brackets. */
    char authority[272]; /* As the Host header has it. */
    char path[1024];     /* From "/", with the query and without the fragment. */
};

/* With no scheme, it is http. Gives NULL, or else the fault, such as "has a bad host or port",
 * which never repeats the text. */
const char *url_read(const char *text, struct url *url);

#endif
