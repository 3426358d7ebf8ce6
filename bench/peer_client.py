"""The client of peer_server.py, which runs under the interpreter of the peers' environment."""

import json
import subprocess
import tempfile
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path


class PeerClient(ExitStack):
    """Starts the server on the first request, and stops it on exit."""

    def __init__(self, python):
        super().__init__()
        self._command = [python, Path(__file__).with_name("peer_server.py")]

    @cached_property
    def _server(self):
        return self.enter_context(
            subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )

    def _send_request(self, method, **arguments):
        print(json.dumps([method, arguments]), file=self._server.stdin, flush=True)
        return json.loads(self._server.stdout.readline())

    def select_fastest_peer(self, problem):
        """Make `problem` the current one, and return the name of the fastest peer that solves it."""
        with tempfile.TemporaryDirectory() as directory:
            problem.save(Path(directory))
            return self._send_request("select_fastest_peer", problem_directory=directory)

    def time_selected_peer(self):
        """Return the seconds that the selected peer takes on the current problem."""
        return self._send_request("time_selected_peer")

    def time_default_adelie(self):
        """Return adelie's seconds and duality gap on the current problem, at its default tolerance."""
        return self._send_request("time_default_adelie")
