"""The one exception whose message is meant for the user."""


class TranslatioError(Exception):
    """Something the user can put right. The message is one sentence that names the cause."""
