"""The one error that front ends show as it is."""


class RefusedError(Exception):
    """A request that the rules do not allow. The message is for whoever asked, with the cure."""
