"""A folder for each site or format. `formats.py` finds their readers."""
