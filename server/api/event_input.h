/* What an organiser sends, checked and made into the arguments of the store's writes. */
#ifndef API_EVENT_INPUT_H
#define API_EVENT_INPUT_H

#include "api/call.h"

/* Each adds to `arguments` what it reads of the call's input. */
typedef bool event_input_reader(const struct call *call, json_t *arguments, struct refusal *why);

event_input_reader event_input_new_event, event_input_changes, event_input_new_round,
    event_input_next_round, event_input_round_number, event_input_player, event_input_room;

#endif
