"""Keeps open pages live: their socket, the pusher of their regions, and the site's own regions."""
