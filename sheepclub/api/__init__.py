"""The HTTP API. It calls the same actions as the pages, and so has the same permissions."""
