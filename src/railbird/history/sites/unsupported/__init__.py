"""Sites that are known but have no reader, so that their files are named and not taken for another's."""
