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
    # For the board, with a TLS proxy on the host:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - data:/app/data
      - ./config.yaml:/app/config.yaml:ro
      # To load contests from a folder on the host:
      # - ./my-contests:/app/data/contests:ro

volumes:
  data:
