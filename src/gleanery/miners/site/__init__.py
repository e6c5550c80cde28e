"""People and papers, found together in one run of the loop.

The finder of a page's repeated structure, which records use too, is `looping/repeats.py`.
"""
