/* Where news goes, and in what form. */
#ifndef WEBHOOK_RECEIVER_H
#define WEBHOOK_RECEIVER_H

#include "games/registry.h"

enum webhook_format { WEBHOOK_JSON, WEBHOOK_DISCORD, WEBHOOK_SLACK };
enum webhook_language { WEBHOOK_ENGLISH, WEBHOOK_KOREAN };

/* What the pointers name outlives its users. */
struct receiver {
    const struct registry *games;
    const char *url;    /* Valid, and a secret. */
    const char *secret; /* As signature_is_secret takes it, or "". */
    enum webhook_format format;
    enum webhook_language language;
    const char *site_name;
    const char *home; /* The home page's address, or "". */
    bool members_only;
};

#endif
