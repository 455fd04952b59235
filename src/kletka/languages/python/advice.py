"""Python's own advice on an error, where it would mislead an entrant."""

# Since 3.15, after a missing module's name. Hosts run without `site` on purpose.
_ON_SITE = ". Site initialization is disabled"


def without_advice(error: str) -> str:
    return error.partition(_ON_SITE)[0]
