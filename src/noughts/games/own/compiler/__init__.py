"""Compiling a large game's rules with Numba, so that they mean what they mean in Python.

Numba gives some Python another meaning, so it never sees a user's code as it was written.
`translation.py` writes each function again in a small part of Python on which the two agree, and
refuses whatever it does not know. Start with `entry.py`, which kernels call.
"""
