"""Models of how other players play, and the ranges that follow from them."""
