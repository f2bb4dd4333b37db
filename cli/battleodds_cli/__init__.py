"""The `battleodds` command: parsing and display only. Nothing here is a public API."""

import os

# Our matrix products are small. BLAS's threads gain nothing, and cost dearly on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
