"""Reads CSV and XLSX files, for attachments and imports alike."""
