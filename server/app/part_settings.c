#include "app/part_settings.h"

#include "app/machine.h"
#include "base/embedded.h"

struct net_settings settings_for_net(const struct settings *settings, struct clock_port clock) {
    return (struct net_settings){
        .clock = clock,
        .host = settings->host,
        .port = settings->port,
        .base_path = settings->base_path,
        .allowed_origins = settings->allowed_origins,
        .frame_ancestors = settings->frame_ancestors,
        .proxy_user_header = settings->proxy_user_header,
        .trusted_proxies = &settings->trusted_proxies,
        .rate_limits = settings->rate_limits,
        .io_uring = settings->io_uring,
        .max_connections = machine_allow_connections(settings->max_connections),
        .max_connections_per_address = settings->max_connections_per_address};
}

struct cluster_settings settings_for_cluster(const struct settings *settings) {
    return (struct cluster_settings){.urls = settings->cluster,
                                     .credentials = settings->cluster_credentials,
                                     .folder = settings->data,
                                     .snapshot_records = settings->cluster_snapshot_records};
}

struct store_settings settings_for_store(const struct settings *settings) {
    return (struct store_settings){.folder = settings->data,
                                   .sync_full = settings->sync == SYNC_FULL,
                                   .in_cluster = settings->cluster[0],
                                   .keep_replay_days = settings->keep_replay_days,
                                   .keep_guest_days = settings->keep_guest_days,
                                   .keep_event_days = settings->keep_event_days};
}

struct hub_settings settings_for_hub(const struct settings *settings) {
    return (struct hub_settings){.rate_limits = settings->rate_limits,
                                 .guests = settings->guests,
                                 .look_ahead = settings->look_ahead,
                                 .members_only = settings->members_only,
                                 .seat_hold_s = settings->seat_hold_s,
                                 .room_linger_s = settings->room_linger_s,
                                 .max_rooms = settings->max_rooms,
                                 .review_pace = settings->review_pace,
                                 .build = embedded_build};
}

struct branding_settings settings_for_branding(const struct settings *settings,
                                               const struct buffer *logo) {
    return (struct branding_settings){.site_name = settings->site_name,
                                      .logo = logo,
                                      .public_url = settings->public_url,
                                      .base_path = settings->base_path,
                                      .in_cluster = settings->cluster[0],
                                      .members_only = settings->members_only,
                                      .rate_limits = settings->rate_limits};
}

struct api_settings settings_for_api(const struct settings *settings, const char *lan_origin) {
    return (struct api_settings){.rate_limits = settings->rate_limits,
                                 .guests = settings->guests,
                                 .registration = settings->registration,
                                 .members_only = settings->members_only,
                                 .proxy_sign_on = settings->proxy_user_header[0],
                                 .site_name = settings->site_name,
                                 .time_zone = settings->time_zone,
                                 .public_url = settings->public_url,
                                 .has_logo = settings->site_logo[0],
                                 .replays_at_once = machine_threads_a_lane(),
                                 .password_min_length = settings->password_min_length,
                                 .password_memory_mib = settings->password_memory_mib,
                                 .password_passes = settings->password_passes,
                                 .base_path = settings->base_path,
                                 .lan_origin = lan_origin};
}

struct receiver settings_for_webhook(const struct settings *settings) {
    return (struct receiver){.url = settings->webhook_url,
                             .secret = settings->webhook_secret,
                             .format = (enum webhook_format)settings->webhook_format,
                             .language = (enum webhook_language)settings->webhook_language,
                             .site_name = settings->site_name,
                             .home = settings->public_url,
                             .members_only = settings->members_only};
}
