"""Another path to `result.Result`."""

from .result import Result as Result
