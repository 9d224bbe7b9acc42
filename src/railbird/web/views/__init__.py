"""What several pages show, in the shape that their JavaScript takes."""
