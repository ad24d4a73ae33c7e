"""The exceptions that ppilab raises."""


class Error(RuntimeError):
    """A run failed. The message is the one that the command line prints."""


class InputError(Error, ValueError):
    """The call or its data is wrong, which the user can mend.

    A plugin raises it to refuse its input with a message and no traceback.
    """


def from_json(failure: dict[str, object]) -> Error:
    """Return the exception for the `error` of an event or a reply."""
    return (InputError if failure.get("invalid") else Error)(failure["message"])
