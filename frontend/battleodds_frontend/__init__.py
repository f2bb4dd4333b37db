"""What the command and the page share: reading typed input, binning, and wording.

It needs NumPy alone. Nothing here is a public API.
"""
