"""Bytes to `Text`: formats, tokenising and the selection of pages.

Import from the modules, so that the command line can read `options` without loading numpy.
"""
