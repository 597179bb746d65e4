"""The site's wiring: settings, routes, the command line, the home page and the demo."""
