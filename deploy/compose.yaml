# A public world: Caddy provides TLS, and PostgreSQL holds the world. See docs/deploy.md.
name: barrowdeep

services:
  server:
    build: ..
    restart: unless-stopped
    init: true
    # Stopping waits up to 20 s for the last save.
    stop_grace_period: 30s
    depends_on:
      database:
        condition: service_healthy
    environment:
      BARROWDEEP_DATABASE: postgresql://barrowdeep@database/barrowdeep
      # Apart from the URL, so that it needs no escaping.
      PGPASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}
      # The server believes X-Forwarded-For, so its port must never be published.
      BARROWDEEP_BEHIND_PROXY: "true"
      BARROWDEEP_PUBLIC_NAME: ${DOMAIN:?set it in deploy/.env}
    volumes:
      - data:/data
    networks: [game, storage]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &bounded
      driver: local

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: barrowdeep
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in deploy/.env}
    healthcheck:
      # Over TCP, which is not served while the database is first being made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=barrowdeep]
      interval: 5s
      start_period: 60s
    volumes:
      - database:/var/lib/postgresql/data
    networks: [storage]
    logging: *bounded

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?set it in deploy/.env}
      UPSTREAM: server:18350
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [public, game]
    logging: *bounded

networks:
  public:
  game:
    internal: true
  storage:
    internal: true

volumes:
  data:
  database:
  certificates:
