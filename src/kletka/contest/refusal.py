"""Why something that an entrant asked for was not done."""


class Refusal(Exception):  # noqa: N818 - it is no error of the program's
    """Each reason is a sentence in the entrant's language that says what to fix."""

    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons
