import json

from click.testing import CliRunner

from battleodds_cli.main import main


def run(*words, status=0):
    """Run the command; give its standard output, or its standard error if it is meant to fail."""
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr or result.stdout if status else result.stdout


def run_json(*words, status=0):
    return json.loads(run(*words, "--json", status=status))
