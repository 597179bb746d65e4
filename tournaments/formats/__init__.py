"""One object for each way to run an event. Nothing else asks which format an event has."""
