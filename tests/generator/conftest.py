from ..tables.conftest import table

__all__ = ["table"]
