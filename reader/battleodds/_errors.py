"""Every error that battleodds raises on purpose."""


class BattleOddsError(Exception):
    """The base of all battleodds errors."""


class InputError(BattleOddsError, ValueError):
    """A wrong argument, or one past a documented limit.

    `argument` names the argument at fault, where there is one, so that a form can point at it.
    """

    def __init__(self, message: str, argument: str | None = None) -> None:
        super().__init__(message)
        self.argument = argument


class TableError(BattleOddsError):
    """A table that is damaged, is of an unknown format, or could not be written."""


class MissingTableError(TableError):
    """There is no table for the rules. The message gives the command that builds one."""
