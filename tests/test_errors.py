import sys
from importlib import import_module

import pytest

from kletka.errors import MachineError, extra


@pytest.mark.parametrize("python", ["/env/bin/python", '"/my env/bin/python"'])
def test_a_missing_extra_names_a_command_that_needs_no_source_folder(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python.strip('"'))
    with pytest.raises(MachineError) as raised, extra("web"):
        import_module("no_such_library")
    assert str(raised.value).endswith(f' {python} -m pip install "kletka[web]"')
