"""Getting better: lessons, and the solver's analysis, reviews and puzzles."""
