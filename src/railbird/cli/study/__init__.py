"""The commands about boards, prices and charts."""
