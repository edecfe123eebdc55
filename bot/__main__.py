"""The way in, for `python -m bot` and the `gridmaster` script."""


def main() -> None:
    # Every worker process imports the script that started it, and has no use for the commands.
    from bot.cli import app

    app.main()


if __name__ == "__main__":
    main()
