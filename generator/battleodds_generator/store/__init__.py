"""Tables as files: writing them, reading them through HDF5, their checksums, and finding them."""
