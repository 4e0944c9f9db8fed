"""Files in and out. Nothing here knows the rules of a game."""
