/* An ordered stream of frames between two nodes that loses nothing. NATS delivers at most once, so
 * each turn's frames go as a numbered batch, which is sent again until it is acknowledged.
 */
#ifndef CLUSTER_CHANNELS_H
#define CLUSTER_CHANNELS_H

#include "cluster/relay/frames.h"
#include "cluster/shared/node.h"

typedef void frame_taker(struct cluster *cluster, const char *node, const struct frame *frame);

struct channels *channels_create(struct cluster *cluster);
void channels_destroy(struct channels *channels);

/* False if the caller should close the leg (see gateway.h): the frame is too large for NATS, or it
 * is queued behind too much. */
bool channels_send(struct channels *channels, const char *node, struct frame frame);
void channels_receive(struct channels *channels, const char *data, size_t length,
                      frame_taker *take);
void channels_flush(struct channels *channels);
void channels_drop(struct channels *channels, const char *node);
bool channels_are_idle(const struct channels *channels);

#endif
