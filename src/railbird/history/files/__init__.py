"""Finding the files of hand histories, and getting their text."""
