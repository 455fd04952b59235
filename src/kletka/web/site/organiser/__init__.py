"""The organiser's own pages. Django's admin stays behind them, for single records."""
