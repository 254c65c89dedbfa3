"""The errors that users see."""


class VoytuiError(Exception):
    """Bad input or usage. The message names the cause and the remedy."""


class Cancelled(Exception):
    """Long work stopped because its `Progress` was cancelled."""
