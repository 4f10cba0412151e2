#include "api/branding/preview.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <inttypes.h>
#include <utf8proc.h>

enum { MAX_NAMES = 4, MAX_TITLES = 4 };

/* A chat fetches a link once for all its readers, and does not say what they read. */
static bool has_hangul(const char *text) {
    utf8proc_int32_t character;
    for (utf8proc_ssize_t length; *text; text += length) {
        length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (length < 0)
            return false;
        if (character >= 0xAC00 && character <= 0xD7A3)
            return true;
    }
    return false;
}

static const char *pick(const struct preview *preview, const char *english, const char *korean) {
    return preview->korean ? korean : english;
}

/* One that is no longer offered goes by its last title, or failing that its id. */
static void write_title(const struct registry *games, const struct preview *preview, const char *id,
                        struct buffer *out) {
    const struct game *game = registry_find_game(games, id);
    const char *title = game ? pick(preview, game->title, game->korean_title)
                             : json_text_at(json_object_get(preview->titles, id),
                                            pick(preview, "title", "korean_title"));
    buffer_append_text(out, title[0] ? title : id);
}

/* " · Expert", for each word of a leaderboard's id that its game's card names. */
static void write_variant(const struct registry *games, struct preview *preview, const char *id) {
    const struct game *game = registry_find_game(games, preview->game);
    if (!game || strncmp(id, game->id, strlen(game->id)) != 0)
        return;
    json_t *card = json_loads(game->card, 0, NULL);
    for (const char *rest = id + strlen(game->id); *rest == '-';) {
        size_t length = strcspn(++rest, "-");
        const json_t *variant = json_object_getn(json_object_get(card, "variants"), rest, length);
        if (variant)
            buffer_printf(&preview->title, " · %s",
                          json_text_at(variant, pick(preview, "label", "korean_label")));
        rest += length;
    }
    json_decref(card);
}

/* It names only games that every server has, since strangers read it under `members-only` too. */
static void describe_site(const struct registry *games, struct preview *preview,
                          const char *site_name) {
    buffer_append_text(&preview->title, site_name);
    const struct game *game;
    for (size_t i = 0; i < MAX_TITLES && (game = registry_game_at(games, i)) && !game->edition; i++)
        buffer_printf(&preview->description, "%s%s", i ? ", " : "",
                      pick(preview, game->title, game->korean_title));
    buffer_append_text(&preview->description, pick(preview, " and more, alone or with friends.",
                                                   " 등을 혼자서 또는 친구와 함께."));
}

static void describe_invite(struct preview *preview, const char *site_name) {
    buffer_printf(&preview->title, pick(preview, "You are invited to %s", "%s 초대장"), site_name);
    buffer_append_text(&preview->description, pick(preview, "Open the link to become a member.",
                                                   "링크를 열면 회원으로 가입할 수 있어요."));
}

static void describe_room(const struct registry *games, struct preview *preview,
                          const struct link *link, const json_t *room, const char *site_name) {
    const char *title = json_text_at(room, "title");
    if (!title[0])
        buffer_printf(&preview->title, pick(preview, "Join a game on %s", "%s에서 같이 한 판 해요"),
                      site_name);
    else if (json_bool_at(room, "namesake"))
        buffer_printf(&preview->title, pick(preview, "%s's room", "%s의 방"), title);
    else
        buffer_append_text(&preview->title, title);
    if (room) {
        preview->game = json_text_at(room, "game");
        preview->query = link->query;
        write_title(games, preview, preview->game, &preview->description);
        buffer_append_text(&preview->description, " · ");
    }
    buffer_append_text(&preview->description,
                       link->watches
                           ? pick(preview, "Open the link to watch.", "링크를 열면 관전해요.")
                           : pick(preview, "Open the link to join.", "링크를 열면 바로 들어가요."));
}

/* With no time or count of players, since chats keep a preview for long. */
static void describe_event(const struct registry *games, struct preview *preview,
                           const struct link *link, const json_t *event, const char *site_name) {
    const json_t *ids = json_object_get(event, "games");
    if (event) {
        buffer_append_text(&preview->title, json_text_at(event, "title"));
        preview->query = link->query;
    } else {
        buffer_printf(&preview->title, pick(preview, "An event on %s", "%s 이벤트"), site_name);
    }
    if (json_array_size(ids) == 1)
        preview->game = json_text_at(event, "game");
    for (size_t i = 0; i < json_array_size(ids); i++) {
        write_title(games, preview, json_string_value(json_array_get(ids, i)),
                    &preview->description);
        buffer_append_text(&preview->description, i + 1 < json_array_size(ids) ? ", " : " · ");
    }
    buffer_append_text(
        &preview->description,
        json_bool_at(event, "over")
            ? pick(preview, "See the standings and replays.", "순위와 리플레이를 보세요.")
            : pick(preview, "Open the link to join.", "링크를 열면 참가할 수 있어요."));
}

static void write_time(const struct preview *preview, int64_t ms, struct buffer *out) {
    if (ms < 60000)
        buffer_printf(out, "%" PRId64 ".%03" PRId64 "%s", ms / 1000, ms % 1000,
                      pick(preview, " s", "초"));
    else
        buffer_printf(out, "%" PRId64 ":%02" PRId64 ".%03" PRId64, ms / 60000, ms / 1000 % 60,
                      ms % 1000);
}

/* Of one who played alone. The time of a game that was lost is no score. */
static void write_score(const struct registry *games, struct preview *preview, const json_t *match,
                        const json_t *player) {
    const struct leaderboard *board = registry_find_board(games, json_text_at(match, "variant"));
    bool is_timed = board && strcmp(board->unit, "ms") == 0;
    if (!board || board->kind == BOARD_RATINGS || !json_bool_at(player, "counts") ||
        (is_timed && !json_bool_at(player, "won")))
        return;
    int64_t score = json_int_at(player, "score");
    buffer_append_text(&preview->title, " · ");
    if (is_timed)
        write_time(preview, score, &preview->title);
    else
        buffer_printf(&preview->title, "%" PRId64 "%s", score,
                      pick(preview, score == 1 ? " point" : " points", "점"));
}

static void describe_replay(const struct registry *games, struct preview *preview,
                            const struct link *link, const json_t *match) {
    const char *variant = json_text_at(match, "variant");
    const json_t *players = json_object_get(match, "players");
    size_t count = json_array_size(players);
    preview->game = json_text_at(match, "game");
    preview->daily = json_text_at(match, "date")[0];
    preview->query = link->query;
    buffer_append_text(&preview->title, pick(preview, "Replay: ", "리플레이: "));
    write_title(games, preview, preview->game, &preview->title);
    write_variant(games, preview, variant);
    if (count == 1 && json_int_at(match, "seats") == 1)
        write_score(games, preview, match, json_array_get(players, 0));
    if (json_bool_at(match, "sealed")) {
        buffer_append_text(&preview->description, pick(preview, "It opens when its day is over.",
                                                       "그날이 끝나면 열려요."));
        return;
    }
    for (size_t i = 0; i < count && i < MAX_NAMES; i++)
        buffer_printf(&preview->description, "%s%s", i ? ", " : "",
                      json_text_at(json_array_get(players, i), "name"));
    if (count > MAX_NAMES)
        buffer_printf(&preview->description, pick(preview, " and %zu more", " 외 %zu명"),
                      count - MAX_NAMES);
    buffer_printf(&preview->description, "%s%s", count ? " · " : "",
                  json_bool_at(match, "replay_kept")
                      ? pick(preview, "Watch it move by move.", "한 수씩 다시 보세요.")
                      : pick(preview, "Only the result is kept.", "결과만 남아 있어요."));
}

/* With no date, since chats keep a preview for longer than a day. */
static void describe_daily(const struct registry *games, struct preview *preview,
                           const struct link *link) {
    preview->game = link->subject;
    preview->daily = true;
    preview->query = link->query;
    buffer_append_text(&preview->title, pick(preview, "Daily ", "오늘의 "));
    write_title(games, preview, link->subject, &preview->title);
    buffer_append_text(&preview->description,
                       pick(preview, "One board for everyone, and one try a day.",
                            "모두가 같은 판으로, 하루 한 번의 도전."));
}

static void describe_game(const struct registry *games, struct preview *preview,
                          const struct link *link) {
    preview->game = link->subject;
    write_title(games, preview, link->subject, &preview->title);
    buffer_append_text(&preview->description,
                       pick(preview, "Open the link to play.", "링크를 열면 바로 시작해요."));
}

struct preview preview_describe(const struct registry *games, const struct link *link,
                                const json_t *facts, const char *site_name) {
    struct preview preview = {.game = "",
                              .query = "",
                              .titles = json_object_get(facts, "titles"),
                              .korean = has_hangul(site_name) ||
                                        has_hangul(json_text_at(facts, "title"))};
    if (link->kind == LINK_ROOM)
        describe_room(games, &preview, link, facts, site_name);
    else if (link->kind == LINK_EVENT)
        describe_event(games, &preview, link, facts, site_name);
    else if (link->kind == LINK_REPLAY && facts)
        describe_replay(games, &preview, link, facts);
    else if (link->kind == LINK_DAILY)
        describe_daily(games, &preview, link);
    else if (link->kind == LINK_GAME)
        describe_game(games, &preview, link);
    else if (link->kind == LINK_INVITE)
        describe_invite(&preview, site_name);
    else
        describe_site(games, &preview, site_name);
    return preview;
}

void preview_free(struct preview *preview) {
    buffer_free(&preview->title);
    buffer_free(&preview->description);
}
