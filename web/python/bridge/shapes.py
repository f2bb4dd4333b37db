"""What a question is made of."""

from typing import Any

Json = dict[str, Any]
