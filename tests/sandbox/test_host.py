import math
from types import SimpleNamespace

import pytest

from kletka.languages import commands
from kletka.sandbox import policy
from kletka.sandbox.hosts.host import warm_host
from kletka.sandbox.process import Process


def cat():
    command = commands.resolve(["cat"])
    return commands.launch(command, policy.program(command, math.inf))


def test_ctrl_c_that_swallows_a_hosts_answer_hangs_nothing(monkeypatch):
    one, other, host = Process(cat()), Process(cat()), warm_host(cat().host)
    line = host._control

    def swallow(size):
        line.recv(size)
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(host, "_control", SimpleNamespace(sendmsg=line.sendmsg, recv=swallow))
    for process in (one, other):
        with pytest.raises(KeyboardInterrupt):
            process.close()
    fresh = Process(cat())
    assert fresh.ask(b"hello\n") == b"hello"
    fresh.close()
