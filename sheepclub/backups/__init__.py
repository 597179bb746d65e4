"""One file that holds the whole club, whichever database it came from or goes to."""
