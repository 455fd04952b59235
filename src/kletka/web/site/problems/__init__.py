"""The front page, and each problem's page and files."""
