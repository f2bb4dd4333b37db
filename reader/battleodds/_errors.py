"""Every error that battleodds raises on purpose."""


class BattleOddsError(Exception):
    """The base of all battleodds errors."""


class InputError(BattleOddsError, ValueError):
    """A wrong argument, or one past a documented limit.

    `argument` names the argument at fault, where there is one, so that a form can point at it.
    `path` leads to the fault through any argument that holds others, by key and by index, as in
    `("counter_options", "rounds")`. Otherwise it has just the `argument`.
    """

    def __init__(
        self, message: str, argument: str | None = None, path: tuple[str | int, ...] = ()
    ) -> None:
        super().__init__(message)
        self.argument = argument
        self.path = path or ((argument,) if argument else ())


class TableError(BattleOddsError):
    """A table that is damaged, is of an unknown format, or could not be written."""


class MissingTableError(TableError):
    """There is no table for the rules. The message gives the command that builds one."""
