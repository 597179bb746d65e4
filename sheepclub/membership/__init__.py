"""What concerns a member across every app: merging, suspending, leaving and their own data."""
