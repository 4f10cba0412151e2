# A public server with TLS. Point a name at this machine, open ports 80 and 443, and run
#
#     SITE=games.example.com docker compose -f config/compose.yaml up -d --build

name: nolpan

services:
  nolpan:
    build: ..
    image: nolpan
    restart: unless-stopped
    environment:
      # Its port is not published, so from outside only Caddy can reach it.
      NOLPAN_TRUSTED_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
      # Passed on if they are set, as in docs/club.md.
      NOLPAN_PUBLIC_URL:
      NOLPAN_SITE_NAME:
      NOLPAN_TIME_ZONE:
      NOLPAN_MEMBERS_ONLY:
      NOLPAN_FRAME_ANCESTORS:
      NOLPAN_WEBHOOK_URL:
      NOLPAN_WEBHOOK_FORMAT:
      NOLPAN_WEBHOOK_LANGUAGE:
      NOLPAN_WEBHOOK_SECRET:
      # For more games, uncomment this and the volume below.
      # NOLPAN_GAMES: /games
    volumes:
      - data:/data
      # - /srv/games:/games:ro

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE: ${SITE:?set SITE to the name of this server}
      UPSTREAM: nolpan:8080
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
