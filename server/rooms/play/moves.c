#include "rooms/play/moves.h"

static bool apply_move(struct play *play, int seat, const struct move *move, struct refusal *why) {
    return play_input(play, (struct game_input){.kind = INPUT_MOVE, .seat = seat, .move = move},
                      why);
}

static bool apply_deal(struct play *play, const json_t *body, struct refusal *why) {
    return play_input(play, (struct game_input){.kind = INPUT_DEAL, .seat = NO_SEAT, .body = body},
                      why);
}

bool moves_take_deal(struct play *play, const struct deal *deal, struct refusal *why) {
    if (!play_is_on(play) || strcmp(play->match_id, deal->match_id) != 0 ||
        !(play->match->seated & AUDIENCE_OF(deal->seat)))
        return refuse(why, "not_playing", "type", "that match is no longer in play");
    return apply_deal(play, deal->body, why) && apply_move(play, deal->seat, &deal->move, why);
}

static enum outcome deal_first(struct play *play, struct deal_request request,
                               const struct game_input *input, socket_id requester,
                               struct refusal *why) {
    if (!request.slow) {
        json_t *body = deal_now(play->hub, play->match->game, request.body, why);
        bool moved =
            body && apply_deal(play, body, why) && apply_move(play, input->seat, input->move, why);
        json_decref(body);
        return outcome_of(moved);
    }
    struct deal *deal = deal_begin(play, play->match->game, request.body, why);
    if (!deal)
        return OUTCOME_REFUSED;
    deal->requester = requester;
    deal->seat = input->seat;
    deal->move = *input->move;
    memcpy(deal->match_id, play->match_id, sizeof deal->match_id);
    return OUTCOME_PENDING;
}

enum outcome moves_make(struct play *play, int seat, const struct move *move, socket_id requester,
                        struct refusal *why) {
    if (play->deal)
        return OUTCOME_BLOCKED;
    play_catch_up(play);
    if (!play_is_on(play))
        return outcome_of(refuse(why, "not_playing", "type", "the match is over"));
    if (seat == NO_SEAT)
        return outcome_of(refuse(why, "not_seated", "type", "a spectator cannot move"));
    const struct match *match = play->match;
    if (play->table_code && (match->game->aids & GAME_AID(move->type)))
        return outcome_of(refuse(why, "wrong_mode", "type", "an event's table has no \"%s\"",
                                 match->game->moves[move->type].name));
    if (match->game->deal_request) {
        struct game_input input = {
            .kind = INPUT_MOVE, .seat = seat, .at = play_clock_ms(play), .move = move};
        struct deal_request request = match->game->deal_request(match->state, &input);
        if (request.body)
            return deal_first(play, request, &input, requester, why);
    }
    return outcome_of(apply_move(play, seat, move, why));
}
