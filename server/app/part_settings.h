/* Each part's share of the settings, which must outlive it. */
#ifndef APP_PART_SETTINGS_H
#define APP_PART_SETTINGS_H

#include "api/api.h"
#include "api/branding/branding.h"
#include "app/settings.h"
#include "cluster/cluster.h"
#include "net/net.h"
#include "store/store.h"
#include "webhook/receiver.h"

struct net_settings settings_for_net(const struct settings *settings, struct clock_port clock);
struct cluster_settings settings_for_cluster(const struct settings *settings);
struct store_settings settings_for_store(const struct settings *settings);
struct hub_settings settings_for_hub(const struct settings *settings);
struct branding_settings settings_for_branding(const struct settings *settings,
                                               const struct buffer *logo);
struct api_settings settings_for_api(const struct settings *settings, const char *lan_origin);
struct receiver settings_for_webhook(const struct settings *settings);

#endif
