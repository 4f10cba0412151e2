#include "api/branding/page.h"

#include "base/json_write.h"
#include "base/table_code.h"

#include <assert.h>

#define SKY_COLOR "#070a1c"

static void write_escaped(struct buffer *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            buffer_append_text(out, entities[found - special]);
        else
            buffer_append_char(out, *text);
    }
}

/* Empties `replacement`. */
static void replace_all(struct buffer *page, const char *old, struct buffer *replacement) {
    struct buffer changed = {0};
    const char *rest = buffer_text(page);
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        buffer_append(&changed, rest, (size_t)(found - rest));
        buffer_append(&changed, replacement->data, replacement->length);
    }
    buffer_append_text(&changed, rest);
    buffer_free(page);
    buffer_free(replacement);
    *page = changed;
}

void page_fill(const struct branding_settings *settings, const struct pictures *pictures,
               struct buffer *page) {
    struct buffer text = {0};
    /* First, since the address may have that word in it. */
    write_escaped(&text, settings->site_name);
    replace_all(page, "Nolpan", &text);

    /* The letters that a room's code can begin with: the last is kept for events' tables. */
    if (settings->in_cluster)
        buffer_printf(&text, "<meta name=\"near\" content=\"%.*s\">\n    ",
                      (int)strlen(CODE_ALPHABET) - 1, CODE_ALPHABET);
    buffer_append_text(&text, "<meta name=\"public-url\" content=\"");
    write_escaped(&text, settings->public_url);
    replace_all(page, "<meta name=\"public-url\" content=\"", &text);
    /* A stranger would be refused it. The client takes its absence to mean just that. */
    if (settings->members_only)
        replace_all(page, "<link rel=\"preload\" href=\"api/games\" as=\"fetch\" crossorigin>",
                    &text);
    if (!settings->logo->length)
        return;
    buffer_append_text(&text, "<link rel=\"icon\" href=\"");
    pictures_write_address(pictures, "favicon", &text);
    buffer_append_text(&text, "\" type=\"image/png\">\n    <meta name=\"logo\" content=\"");
    pictures_write_address(pictures, "logo", &text);
    buffer_append_text(&text, "\">");
    replace_all(page, "<link rel=\"icon\" href=\"icon.svg\" type=\"image/svg+xml\">", &text);
}

static void write_tag(struct buffer *out, const char *key, const char *content) {
    buffer_printf(out, "  <meta %s=\"%s\" content=\"",
                  strncmp(key, "og:", 3) == 0 ? "property" : "name", key);
    write_escaped(out, content);
    buffer_append_text(out, "\">\n  ");
}

static void write_addresses(const struct preview *preview, const char *home,
                            const struct pictures *pictures, struct buffer *out) {
    struct buffer address = {0};
    buffer_append_text(&address, home);
    pictures_write_preview_address(pictures, preview->game, preview->daily, &address);
    write_tag(out, "og:image", buffer_text(&address));
    write_tag(out, "og:image:type", "image/png");
    buffer_printf(out,
                  "  <meta property=\"og:image:width\" content=\"%d\">\n"
                  "    <meta property=\"og:image:height\" content=\"%d\">\n  ",
                  PREVIEW_WIDTH, PREVIEW_HEIGHT);
    write_tag(out, "twitter:image", buffer_text(&address));
    if (preview->query[0]) {
        address.length = strlen(home);
        buffer_append_text(&address, preview->query);
        write_tag(out, "og:url", buffer_text(&address));
    }
    buffer_free(&address);
}

void page_write(const char *filled, struct preview *preview, const char *home,
                const char *site_name, const struct pictures *pictures, struct buffer *out) {
    const char *head_end = strstr(filled, "</head>");
    assert(head_end);
    buffer_append(out, filled, (size_t)(head_end - filled));
    write_tag(out, "og:type", "website");
    write_tag(out, "og:site_name", site_name);
    write_tag(out, "og:title", buffer_text(&preview->title));
    write_tag(out, "og:description", buffer_text(&preview->description));
    write_tag(out, "twitter:card", "summary_large_image");
    write_tag(out, "twitter:title", buffer_text(&preview->title));
    write_tag(out, "twitter:description", buffer_text(&preview->description));
    if (home[0])
        write_addresses(preview, home, pictures, out);
    buffer_append_text(out, head_end);
}

static void write_icon(const struct pictures *pictures, const char *name, const char *sizes,
                       const char *purpose, struct buffer *out) {
    struct buffer address = {0};
    pictures_write_address(pictures, name, &address);
    json_write_object(out, NULL);
    json_write_text(out, "src", buffer_text(&address));
    json_write_text(out, "sizes", sizes);
    json_write_text(out, "type", "image/png");
    json_write_text(out, "purpose", purpose);
    json_end_object(out);
    buffer_free(&address);
}

/* It has no "id", which is read from the origin's root, and so would lose a base path. */
void page_write_manifest(const char *site_name, const struct pictures *pictures,
                         struct buffer *out) {
    json_write_object(out, NULL);
    json_write_text(out, "name", site_name);
    json_write_text(out, "short_name", site_name);
    json_write_text(out, "start_url", "./");
    json_write_text(out, "scope", "./");
    json_write_text(out, "display", "standalone");
    json_write_text(out, "background_color", SKY_COLOR);
    json_write_text(out, "theme_color", SKY_COLOR);
    json_write_array(out, "icons");
    write_icon(pictures, "icon-192", "192x192", "any", out);
    write_icon(pictures, "icon-512", "512x512", "any", out);
    write_icon(pictures, "icon-maskable", "512x512", "maskable", out);
    json_end_array(out);
    json_end_object(out);
}
