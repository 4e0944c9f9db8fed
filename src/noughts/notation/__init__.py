"""One board, move or game as people write it. Nothing here loads a heavy library."""
