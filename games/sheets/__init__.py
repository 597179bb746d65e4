"""Plain Python: spreadsheets of members and results, as people really save them."""
