"""All that a teacher takes away from a contest: the sources, and the results as a workbook."""
