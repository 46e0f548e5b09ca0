"""A world made from a seed.

The same seed gives the same world everywhere: chance comes from a hash, and the floats see only the four
operations and comparisons, one element at a time, which IEEE 754 fixes to the last bit.
"""
