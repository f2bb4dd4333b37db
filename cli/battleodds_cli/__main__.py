"""The process that is the `battleodds` command, also started by `python -m battleodds_cli`."""

import os
import sys


def run() -> None:
    # Our matrix products are small. BLAS's threads gain nothing, and cost dearly on a busy machine.
    # NumPy reads this when it is imported, which is why `main` is imported late.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from .main import main
    except KeyboardInterrupt:
        sys.exit(130)
    main(prog_name="battleodds")


if __name__ == "__main__":
    run()
