"""Plain Python: tournaments as TRF files."""
