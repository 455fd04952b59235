"""The tables and the tournaments' reports."""
