"""A problem's statement, in LaTeX or Markdown, as HTML that is safe to put in a page."""
