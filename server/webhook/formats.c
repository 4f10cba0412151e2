#include "webhook/formats.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "webhook/wording.h"

#include <ctype.h>
#include <inttypes.h>

/* A backslash before any sign makes it plain, so a name is no mention, emoji or link either. */
static void quote_for_discord(struct buffer *out, const char *text) {
    for (; *text; text++) {
        if (ispunct((unsigned char)*text))
            buffer_append_char(out, '\\');
        buffer_append_char(out, *text);
    }
}

static void quote_for_slack(struct buffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>", *text))
            buffer_append_text(out, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        else
            buffer_append_char(out, *text);
    }
}

static json_t *as_json(const json_t *news, const char *link) {
    json_t *body = json_deep_copy(news);
    json_object_del(body, "titles");
    json_object_set_new(body, "id", json_sprintf("%" PRId64, json_int_at(news, "id")));
    json_object_set_new(json_object_get(body, "data"), "url",
                        link[0] ? json_string(link) : json_null());
    return body;
}

static json_t *as_discord(const struct receiver *receiver, const json_t *news, const char *link) {
    struct buffer text = {0};
    wording_write(receiver, news, quote_for_discord, &text);
    buffer_printf(&text, "%s%s", link[0] ? "\n" : "", link);
    json_t *body =
        json_pack("{ss s{s[]}}", "content", buffer_text(&text), "allowed_mentions", "parse");
    buffer_free(&text);
    return body;
}

/* The outer "text" is only for notifications. */
static json_t *as_slack(const struct receiver *receiver, const json_t *news, const char *link) {
    struct buffer text = {0}, address = {0};
    wording_write(receiver, news, quote_for_slack, &text);
    quote_for_slack(&address, link);
    json_t *blocks = json_pack("[{ss s{ss ss sb}}]", "type", "section", "text", "type",
                               "plain_text", "text", buffer_text(&text), "emoji", false);
    if (link[0])
        json_array_append_new(blocks,
                              json_pack("{ss s{ss ss++}}", "type", "section", "text", "type",
                                        "mrkdwn", "text", "<", buffer_text(&address), ">"));
    json_t *body =
        json_pack("{ss sb so}", "text", buffer_text(&text), "mrkdwn", false, "blocks", blocks);
    buffer_free(&address);
    buffer_free(&text);
    return body;
}

void formats_write(const struct receiver *receiver, const json_t *news, struct buffer *out) {
    /* A channel may have readers who were not invited, and an open server would let them in. */
    bool withholds_link = json_bool_at(json_object_get(news, "data"), "private") &&
                          receiver->format != WEBHOOK_JSON && !receiver->members_only;
    struct buffer link = {0};
    if (!withholds_link)
        wording_write_link(receiver, news, &link);
    json_t *body = receiver->format == WEBHOOK_JSON ? as_json(news, buffer_text(&link))
                   : receiver->format == WEBHOOK_DISCORD
                       ? as_discord(receiver, news, buffer_text(&link))
                       : as_slack(receiver, news, buffer_text(&link));
    json_write_value(out, NULL, body);
    json_decref(body);
    buffer_free(&link);
}
