"""Moving a club in and out: importing and exporting members and results."""
