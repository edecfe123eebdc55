# Copy .env.example to .env, put the token in it, and run: docker compose up -d --build
services:
  gridmaster:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # For the board, with a TLS proxy of your own on the host:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - data:/app/data
      - ./config.yaml:/app/config.yaml:ro
      # To load contests from a folder on the host:
      # - ./my-contests:/app/data/contests:ro

  # The board's TLS proxy. It runs once .env gives GRIDMASTER_DOMAIN.
  caddy:
    profiles: [board]
    image: caddy:2
    restart: unless-stopped
    environment: [GRIDMASTER_DOMAIN]
    ports: ["80:80", "443:443"]
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/config]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
