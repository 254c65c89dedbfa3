"""The key tables and their calibration."""
