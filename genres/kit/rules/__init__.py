"""The library of rules. Each module has conditions, and the phrases that stand for them."""
