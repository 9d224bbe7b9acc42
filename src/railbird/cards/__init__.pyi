from .card import Card as Card
from .card import parse_cards as parse_cards
from .range import Range as Range
