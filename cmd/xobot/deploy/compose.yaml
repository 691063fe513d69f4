# Copy .env beside this file, and then:
#   docker compose up -d
# For workers, add XOBOT_NATS=nats://nats:4222 to .env, and then:
#   docker compose --profile workers up -d
name: xobot

x-xobot: &xobot
  build: ../../..
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging:
    driver: local

services:
  bot:
    <<: *xobot
    env_file: .env
    environment:
      XOBOT_DB: /data/xobot.db
      XOBOT_HTTP: ":9090"
    ports: ["127.0.0.1:9090:9090"]
    healthcheck:
      test: [CMD, xobot, health]
      interval: 30s
      timeout: 10s
      # An upgrade of the database comes before the first answer.
      start_period: 2m
    volumes: [data:/data]
    networks: [default, thinking]

  # It asks for no password, since only the bot and the workers can reach it.
  nats:
    image: nats:2
    profiles: [workers]
    restart: unless-stopped
    networks: [thinking]

  # Workers get no token, no database and no way out.
  worker:
    <<: *xobot
    profiles: [workers]
    command: worker
    environment:
      XOBOT_NATS: nats://nats:4222
    depends_on: [nats]
    networks: [thinking]
    deploy:
      replicas: 2

networks:
  thinking:
    internal: true

volumes:
  data:
