"""How each game is put to people: in words, in pictures, and in the tables that describe it.

Nothing that solves a game may import this package, so an edit here computes no game again. Start
with `view.py`. `families.view_of` gives the view of any game.
"""
