"""The one error that is the user's to fix."""


class BadInputError(ValueError):
    """Something given to the companion cannot be used. The message is one sentence that says what to do next."""
