"""Notices to members, on the site and by mail, and the club's announcements."""
