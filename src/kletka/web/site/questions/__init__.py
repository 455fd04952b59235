"""Questions and announcements on the site."""
