"""Python, forked from a started interpreter."""
