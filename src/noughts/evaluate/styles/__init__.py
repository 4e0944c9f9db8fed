"""Calling an agent that was written for another platform, as that platform would call it.

Each platform has a file that turns its agent into an `Adapter`. Start with `choice.py`.
"""
