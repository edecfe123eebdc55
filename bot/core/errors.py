"""The errors that front ends show as they are."""


class RefusedError(Exception):
    """A request that the rules do not allow. The message is for whoever asked, with the cure."""


class StorageError(RefusedError):
    """The database cannot be used. Nothing of the request was stored."""
