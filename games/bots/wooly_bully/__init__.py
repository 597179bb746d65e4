"""Wooly Bully's three computer players."""
