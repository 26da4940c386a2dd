import signal

import pytest

from goext.cli import main


@pytest.fixture
def goext(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its exit status, its output and its messages."""
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        return exit.value.code, *capsys.readouterr()

    yield run
    signal.signal(signal.SIGTERM, handler)
