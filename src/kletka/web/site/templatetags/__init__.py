"""Tags and filters for the site's templates."""
