"""The opponent model's hot loops. Amounts are in big blinds.

Python hands a kernel one record as an array of length one, which is why they start with `states[0]`.
"""
