# Put DISCORD_TOKEN and POSTGRES_PASSWORD (letters and digits) in deploy/.env, then: docker compose up -d
name: gamesum

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    # The pause after a failure keeps restarts under the 1,000 logins a day at which Discord resets a token.
    command:
      - sh
      - -c
      - trap 'kill $$!; wait; exit' TERM; gamesum-bot & wait $$! || { sleep 120 & wait; exit 1; }
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?set it in deploy/.env}
      GAMESUM_DATABASE_URL: postgresql://gamesum:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/gamesum
    volumes:
      - files:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gamesum
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gamesum]
      interval: 5s
      retries: 12

volumes:
  database:
  files:
