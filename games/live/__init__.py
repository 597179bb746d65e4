"""Carries changes to open pages, whichever process made them."""
