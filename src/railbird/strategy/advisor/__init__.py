"""The `railbird` strategy, which joins the opponent models to the search."""
