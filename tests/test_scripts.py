"""Setting a checkout up, with Windows mocked where it matters."""

import os
import runpy
import shutil
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / "scripts/environment.py"
sys.path.append(str(SCRIPT.parent))

import kernel  # noqa: E402


def environment_in(folder):
    """The script's names, as if the checkout were in `folder`."""
    (folder / "scripts").mkdir()
    (folder / "pyproject.toml").touch()
    return runpy.run_path(shutil.copy(SCRIPT, folder / "scripts"))["prepare"].__globals__


def test_an_environment_on_windows_is_made_only_once(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        script = environment_in(tmp_path)
    steps = []

    def step(doing, *command):
        steps.append(doing)
        (tmp_path / ".venv/Scripts").mkdir(parents=True, exist_ok=True)
        for program in ("python.exe", "pip.exe"):
            (tmp_path / ".venv/Scripts" / program).touch(0o755)

    script["step"] = step
    script["_install"]("plot")
    assert steps[0] == "Making .venv"
    steps.clear()
    script["_install"]("plot")
    assert steps == []


def test_the_kernel_is_compiled_again_when_its_source_changes(tmp_path, monkeypatch):
    script, steps = environment_in(tmp_path), []
    source, library = tmp_path / "run.c", tmp_path / "libkernel.so"
    (tmp_path / ".venv").mkdir()
    (tmp_path / "pyproject.toml").write_text('requires = ["numpy", "ziglang==9"]')
    source.touch()
    monkeypatch.setattr(kernel, "sources", lambda: [source])
    script["step"] = lambda doing, *command: steps.append(command[-1]) or library.touch()
    for age_of_library in (0, 0, 10):
        script["build_kernel"]("native", library)
        os.utime(library, (0, source.stat().st_mtime - age_of_library))
    assert steps == ["ziglang==9", str(library)]
    script["build_kernel"]("native", library)
    assert steps == ["ziglang==9", str(library), str(library)]


@pytest.mark.parametrize(
    ("system", "python", "machine", "target", "tag"),
    [
        ("win32", "win-amd64", "AMD64", "x86_64-windows-gnu", "win_amd64"),
        ("win32", "win-amd64", "ARM64", "x86_64-windows-gnu", "win_amd64"),
        ("win32", "win-arm64", "ARM64", "aarch64-windows-gnu", "win_arm64"),
        ("darwin", "macosx-10.9-universal2", "arm64", "aarch64-macos.11.0", "macosx_11_0_arm64"),
        ("darwin", "macosx-14.0-x86_64", "x86_64", "x86_64-macos.11.0", "macosx_11_0_x86_64"),
        ("linux", "linux-riscv64", "riscv64", "native", "linux_riscv64"),
    ],
)
def test_a_wheel_is_tagged_for_what_it_is_compiled_for(
    system, python, machine, target, tag, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(kernel.sysconfig, "get_platform", lambda: python)
        patch.setattr(kernel.platform, "machine", lambda: machine)
        found = kernel.own_target(), kernel.platform_tag()
    assert found == (target, tag)


def test_ctrl_c_during_set_up_ends_quietly(tmp_path):
    def interrupted():
        raise KeyboardInterrupt

    script = environment_in(tmp_path)
    script["_new_enough_python"] = interrupted
    with pytest.raises(SystemExit, match="130"):
        script["prepare"]("plot")
