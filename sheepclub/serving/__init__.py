"""What `start` runs: the web server, the scheduled jobs, and the addresses to print."""
