# docs/running.md says how to start this. It has no default password.
x-translatio: &translatio
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://translatio:${POSTGRES_PASSWORD:?set it to random letters and digits}@database/translatio
    REDIS_URL: redis://broker
    TRANSLATIO_URL: ${TRANSLATIO_URL:-http://localhost:8000}
  depends_on:
    database: { condition: service_healthy }
    broker: { condition: service_started }

services:
  web:
    <<: *translatio
    command: serve --host 0.0.0.0 --no-worker
    ports: ["127.0.0.1:8000:8000"]
    volumes: [data:/data]

  worker:
    <<: *translatio
    command: worker
    stop_signal: SIGQUIT
    volumes: [cache:/cache]

  database:
    image: postgres:17
    restart: unless-stopped
    # Its log would otherwise quote the statements that fail, and those hold users' texts.
    command: postgres --jit=off --log_min_error_statement=panic --log_error_verbosity=terse
    shm_size: 512m
    environment:
      POSTGRES_USER: translatio
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: { test: pg_isready --host=127.0.0.1 --username=translatio, interval: 2s, retries: 30 }

  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes: { cache: {}, data: {}, database: {} }
