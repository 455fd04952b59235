"""Pages in the browser: the contest site, and play and analysis on a local one."""
