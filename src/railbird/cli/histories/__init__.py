"""The commands about files of hands."""
