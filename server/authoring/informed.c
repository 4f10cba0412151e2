#include "authoring/informed.h"

#include "authoring/story.h"
#include "games/dropin/callbacks.h"

/* The first is what a room gives. A search only gets better with more, so it is cut short. */
enum { BOT_BUDGET_MS = 100, SEARCH_BUDGET_MS = 10, MAX_PLAYOUT_STEPS = 400 };

static json_t *read_bot_view(const struct bout *bout, int seat, struct budget *budget) {
    struct buffer text = {0};
    match_write_bot_view(bout->match, seat, bout->now, &text);
    json_t *view = game_read_view(bout->game, &text, budget);
    buffer_free(&text);
    return view;
}

static void open_visit(struct visit *visit, const struct bout *bout, int seat, struct rng *rng) {
    visit->budget = (struct budget){.units_left = BOT_BUDGET_MS * BUDGET_UNITS_A_MS};
    json_decref(visit->view);
    visit->view = read_bot_view(bout, seat, &visit->budget);
    if (visit->world)
        visit->status = world_look(visit->world, visit->view, seat);
    else
        visit->world =
            world_open(bout->game, visit->view, seat, rng, &visit->budget, &visit->status);
}

void informed_close(struct visit *visit) {
    if (visit->world)
        world_close(visit->world);
    json_decref(visit->view);
}

static void play_or_blame(struct bout *bout, int seat, const struct move *move,
                          enum callback source, const char *verb) {
    if (bout_move(bout, seat, move))
        return;
    struct buffer text = {0};
    story_write_move(bout->game, move, &text);
    bout_blame(bout, callback_line(bout->game, source),
               "%s %.160s for seat %d, but the rules refuse it: %s (%s)", verb, buffer_text(&text),
               seat, bout->refusal.message, bout->refusal.code);
    buffer_free(&text);
}

bool informed_play_legal(struct bout *bout, int seat, struct rng *rng, struct visit *visit) {
    struct move move;
    int count = 0;
    open_visit(visit, bout, seat, rng);
    if (visit->status == WORLD_OK)
        visit->status = world_list_moves(visit->world, seat, &count);
    if (visit->status == WORLD_OK && count > 0)
        visit->status = world_read_move(visit->world, (int)rng_below(rng, (uint32_t)count), &move);
    if (visit->status != WORLD_OK)
        bout_blame(bout, 0, "%s", world_why(visit->world)->message);
    else if (count > 0)
        play_or_blame(bout, seat, &move, CALLBACK_LEGAL, "legal lists");
    return count > 0 || bout->fault[0];
}

static bool ask_bot(const struct bout *bout, int seat, enum bot_level level, struct rng *rng,
                    int budget_ms, struct bot_move *choice, int64_t *units) {
    struct budget budget = {.units_left = budget_ms * BUDGET_UNITS_A_MS};
    json_t *view = read_bot_view(bout, seat, &budget);
    choice->fault[0] = '\0';
    bool moved = bout->game->bot(bout->game, view, seat, level, rng, &budget, choice);
    json_decref(view);
    *units += budget_ms * BUDGET_UNITS_A_MS - budget.units_left;
    return moved;
}

bool informed_play_bot(struct bout *bout, int seat, enum bot_level level, struct rng *rng,
                       int64_t *units) {
    struct bot_move choice = {0};
    bool searches = !callback_line(bout->game, CALLBACK_BOT);
    bool moved = searches && ask_bot(bout, seat, level, rng, SEARCH_BUDGET_MS, &choice, units);
    if (!moved)
        moved = ask_bot(bout, seat, level, rng, BOT_BUDGET_MS, &choice, units);
    char verb[32];
    snprintf(verb, sizeof verb, "the %s bot chose", bot_level_names[level]);
    if (choice.fault[0])
        bout_blame(bout, 0, "%s (for the %s bot in seat %d)", choice.fault, bot_level_names[level],
                   seat);
    else if (moved)
        play_or_blame(bout, seat, &choice.move, searches ? CALLBACK_LEGAL : CALLBACK_BOT,
                      searches ? "legal lists" : verb);
    return moved || bout->fault[0];
}

/* False when nothing more can happen. */
static bool step_at_random(struct visit *visit, int first, struct rng *rng) {
    int seats = world_seats(visit->world);
    for (int i = 0; i < seats && visit->status == WORLD_OK; i++) {
        int seat = (first + i) % seats, count = 0;
        if (world_to_move(visit->world) & AUDIENCE_OF(seat))
            visit->status = world_list_moves(visit->world, seat, &count);
        if (visit->status == WORLD_OK && count > 0) {
            visit->status = world_play(visit->world, seat, (int)rng_below(rng, (uint32_t)count));
            return true;
        }
    }
    if (visit->status != WORLD_OK || !world_has_timer(visit->world))
        return false;
    visit->status = world_time_out(visit->world);
    return true;
}

static void note_trouble(const struct bout *bout, const struct visit *visit, struct tally *tally) {
    const struct refusal *why = world_why(visit->world);
    if (visit->status == WORLD_REFUSED)
        snprintf(tally->playout_trouble, sizeof tally->playout_trouble,
                 "%s/rules.lua:%d: legal lists a move that the rules refuse: %s (%s)",
                 bout->game->id, callback_line(bout->game, CALLBACK_LEGAL), why->message,
                 why->code);
    else
        text_copy(tally->playout_trouble, sizeof tally->playout_trouble, why->message);
}

void informed_try_playout(const struct bout *bout, int seat, struct rng *rng, struct tally *tally) {
    struct visit visit = {0};
    open_visit(&visit, bout, seat, rng);
    if (visit.status == WORLD_OK)
        visit.status = world_imagine(visit.world);
    for (int step = 0; step < MAX_PLAYOUT_STEPS && visit.status == WORLD_OK &&
                       !world_result(visit.world) && step_at_random(&visit, seat, rng);
         step++)
        seat = (int)rng_below(rng, (uint32_t)bout->seats);
    tally->of[TALLY_PLAYOUTS]++;
    tally->of[TALLY_ENDED_PLAYOUTS] += visit.status == WORLD_OK && world_result(visit.world);
    if (visit.status == WORLD_FAILED || visit.status == WORLD_REFUSED)
        note_trouble(bout, &visit, tally);
    informed_close(&visit);
}
