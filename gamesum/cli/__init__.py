"""The `gamesum` command."""


def main() -> None:
    # Each worker process imports this module again, and has no use for the commands.
    from gamesum.cli.app import run

    run()
