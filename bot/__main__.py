"""The way in, for `python -m bot` and the `gridmaster` script."""

import atexit
import gc

# Starting makes many objects and little garbage. This reaches each worker process too.
gc.set_threshold(50_000)


def main() -> None:
    # Every worker process imports the script that started it, and has no use for the commands.
    from bot.cli import app

    atexit.register(gc.freeze)  # Or the way out would sweep all that was imported.
    app.main()


if __name__ == "__main__":
    main()
