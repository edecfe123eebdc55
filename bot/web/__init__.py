"""The board in a browser, with its replays and standings. It holds no SQL and no contest rule."""
