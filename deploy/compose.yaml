# docs/hosting.md says what to put in .env.
name: sheepclub

x-site: &site
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  init: true
  environment:
    SHEEPCLUB_URL: ${SHEEPCLUB_URL:?}
    SHEEPCLUB_SECRET_KEY: ${SHEEPCLUB_SECRET_KEY:?}
    # Only the proxy can reach the web processes, from somewhere on Docker's own network.
    SHEEPCLUB_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    SHEEPCLUB_LOG: ${SHEEPCLUB_LOG:-info}
    DATABASE_URL: postgresql://club:${POSTGRES_PASSWORD:?}@postgres/club
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    SHEEPCLUB_PUSH_SERVICES: ${SHEEPCLUB_PUSH_SERVICES:-}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  logging: {driver: local}

x-web: &web
  <<: *site
  command: sheepclub start --host 0.0.0.0 --port 8000 --no-jobs
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/health/')"]
    interval: 10s
    start_period: 2m

services:
  web1: *web
  web2: *web
  worker:
    <<: *site
    command: celery --app sheepclub.celery worker --pool threads --concurrency 7
    depends_on:
      web1: {condition: service_healthy}
  beat:
    <<: *site
    command: celery --app sheepclub.celery beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: club
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, localhost, -U, club]
      interval: 3s
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs to outlive it.
    command: [redis-server, --save, ""]
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SHEEPCLUB_URL: ${SHEEPCLUB_URL:?}
      SHEEPCLUB_WEBS: web1:8000 web2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  postgres:
  certificates:
