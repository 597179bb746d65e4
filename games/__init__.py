"""The games, and the apps through which members play and are rated at them."""
