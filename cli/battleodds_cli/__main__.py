"""`python -m battleodds_cli` is the `battleodds` command."""

from .main import main

if __name__ == "__main__":
    main(prog_name="battleodds")
