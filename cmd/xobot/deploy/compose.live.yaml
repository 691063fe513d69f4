# Adds the live board, behind Caddy, to compose.yaml. Point a domain at this host, and add to .env:
#   LIVE_DOMAIN=play.example.org
#   COMPOSE_FILE=compose.yaml:compose.live.yaml
# and then:
#   docker compose up -d
services:
  bot:
    environment:
      # The port is not published, so all visitors come through Caddy.
      XOBOT_WEB: ":8080"
      XOBOT_WEB_URL: ${XOBOT_WEB_URL:-https://${LIVE_DOMAIN}}

  # Caddy gets no token and no database.
  caddy:
    image: caddy:2
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: [no-new-privileges:true]
    logging:
      driver: local
    environment:
      LIVE_DOMAIN: ${LIVE_DOMAIN:?add it to .env, such as LIVE_DOMAIN=play.example.org}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      # The certificates are kept, since only a few are issued for a domain in a week.
      - caddy-data:/data
      - caddy-config:/config

volumes:
  caddy-data:
  caddy-config:
