"""Kills, power cuts, Ctrl-C and full disks."""

import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import graph_files
import pytest

from goext.graph import DiskFullError, Go, Graph, GraphDamagedError, GraphError, GraphLockedError, Result, graph_info
from goext.graph._folder import Folder

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

GAME = Go(5, 2, komi=1.5)


def solved(folder, game=GAME, exhaustive=True):
    with Graph(folder, game, segment_bytes=1 << 18) as graph:
        graph.solve(exhaustive=exhaustive)
        assert graph.verify()
        info = graph.info
        return info.result, info.normal_nodes, info.transformation_nodes, info.links, graph.plies()


@contextmanager
def forked(work):
    """Run `work` in a child, and kill that on leaving."""
    started, start = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(start, b".")
            work()
        finally:
            os._exit(0)
    try:
        os.close(start)
        os.read(started, 1)  # a child interrupted before its `try` would go on with the tests
        yield child
    finally:
        os.close(started)
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
    assert status in (0, signal.SIGKILL)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    started = time.monotonic()
    return solved(tmp_path_factory.mktemp("whole")), time.monotonic() - started


def test_runs_killed_at_random_end_as_an_unbroken_one(tmp_path, unbroken):
    dice, (whole, seconds), caught = random.Random(1), unbroken, 0
    for trial in range(3):
        folder = tmp_path / str(trial)
        for _ in range(6):
            with forked(lambda folder=folder: solved(folder)):
                time.sleep(dice.uniform(0, 0.4) * seconds)
            caught += (folder / "descriptor").exists() and not graph_info(folder).closed
        assert solved(folder) == whole
    assert caught


def test_a_killed_search_keeps_every_node_and_reopens_sound(tmp_path):
    game, kept = Go(4, 3, komi=4.5), 0

    def work():
        with Graph(tmp_path, game, segment_bytes=1 << 15) as graph:
            graph.solve(node_limit=700)
            os.write(report, b"%d" % graph.info.normal_nodes)
            graph.solve(node_limit=300)
            signal.pause()

    for _ in range(3):
        listen, report = os.pipe()
        with forked(work):
            reached = int(os.read(listen, 20))
            with pytest.raises(GraphLockedError, match="in use"):
                Graph(tmp_path)
        os.close(listen), os.close(report)
        with Graph(tmp_path, read_only=True) as graph:
            assert graph.verify()
            assert graph.info.normal_nodes >= reached >= kept
            kept = graph.info.normal_nodes
    assert solved(tmp_path, game, exhaustive=False)[0] is Result.DRAW


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a kill from a power cut")
def test_a_killed_graph_that_is_then_cut_short_is_refused(tmp_path):
    with Graph(tmp_path / "live", GAME) as graph:
        graph.solve(exhaustive=True)
        files = graph_files.read_files(tmp_path / "live")
    del files["segment-00000"][50_000:]
    graph_files.write_files(tmp_path / "cut", files)
    with pytest.raises(GraphDamagedError, match=r"segment-00000.*cut short"):
        Graph(tmp_path / "cut")
    assert graph_files.read_files(tmp_path / "cut") == files


def test_a_kill_at_each_touch_of_a_file_from_creation_on(memory_path):
    game = Go(2, komi=0.5)

    def work(folder, touches):
        opened = Folder.opened

        def fatal(*arguments):
            nonlocal touches
            if not (touches := touches - 1):
                os.kill(os.getpid(), signal.SIGKILL)
            return opened(*arguments)

        Folder.opened = fatal
        with Graph(folder, game, segment_bytes=4096) as graph:
            graph.solve(exhaustive=True)

    whole = solved(memory_path / "whole", game)
    for touches in range(1, 200):
        if not (child := os.fork()):
            try:
                work(memory_path / str(touches), touches)
            finally:
                os._exit(0)
        status = os.waitpid(child, 0)[1]
        assert solved(memory_path / str(touches), game) == whole
        if not status:
            break
    assert 20 < touches < 199


@pytest.mark.parametrize("exhaustive", [True, False])
def test_a_power_cut_leaves_any_mixture_of_old_and_new_sectors(memory_path, exhaustive):
    game, dice, stages = Go(4, 2, komi=0.5), random.Random(2), []
    whole = solved(memory_path / "whole", game)
    with Graph(memory_path / "live", game, segment_bytes=8192) as graph:
        graph.solve(exhaustive=exhaustive, node_limit=30)
        safe = graph.info.normal_nodes
    stages.append(graph_files.read_files(memory_path / "live"))
    with Graph(memory_path / "live") as graph:
        for more in (40, 80, 300):
            graph.solve(exhaustive=exhaustive or more > 100, node_limit=more)
            stages.append(graph_files.read_files(memory_path / "live"))
    for trial in range(15):
        files, odds = {}, dice.choice([1, 10, 100])
        for name, newest in stages[-1].items():
            versions = [stage.get(name, b"").ljust(len(newest), b"\0") for stage in stages]
            sectors = range(0, len(newest), 512)
            files[name] = b"".join(dice.choices(versions, [1, 1, 1, odds])[0][at : at + 512] for at in sectors)
        files["descriptor"] = dice.choice(stages[1:])["descriptor"].copy()
        files["descriptor"][120] ^= 1  # the system has restarted
        graph_files.sign_descriptor(files)
        graph_files.write_files(memory_path / str(trial), files)
        with Graph(memory_path / str(trial), read_only=True) as graph:
            assert graph.verify()
            assert graph.info.normal_nodes >= safe
        assert solved(memory_path / str(trial), game)[:2] == whole[:2]


@pytest.mark.parametrize("segment_bytes", [1 << 15, 1 << 30])
def test_a_full_disk_is_an_error_and_the_graph_goes_on(memory_path, unbroken, segment_bytes):
    """With small segments it is the ID list or the categories that cannot grow."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    for room in (100, 20_000, 60_000, 140_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        try:
            with (
                pytest.raises(DiskFullError, match="cannot grow"),
                Graph(memory_path, GAME, segment_bytes=segment_bytes) as graph,
            ):
                graph.solve(exhaustive=True)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert graph_info(memory_path).closed
    assert graph_info(memory_path).normal_nodes > 500
    assert solved(memory_path) == unbroken[0]


def test_an_interruption_at_any_moment_loses_nothing(memory_path, unbroken):
    dice, (whole, seconds) = random.Random(4), unbroken

    def work():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        solved(memory_path)

    for _ in range(8):
        with forked(work) as child:
            time.sleep(0.01 + dice.uniform(0, 0.3) * seconds)
            os.kill(child, signal.SIGINT)
            os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    assert solved(memory_path) == whole


def test_ctrl_c_closes_the_graph(tmp_path):
    command = [sys.executable, "-m", "goext", "graph", "solve", str(tmp_path / "g"), "--size", "6x6", "--komi", "3.5"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        try:
            while child.poll() is None and not (
                (tmp_path / "g/descriptor").exists() and graph_info(tmp_path / "g").normal_nodes > 1
            ):
                time.sleep(0.01)
        finally:
            child.terminate()
        assert (child.communicate()[1], child.returncode) == ("\ngoext: interrupted\n", 130)
    with Graph(tmp_path / "g", read_only=True) as graph:
        assert graph.verify()


def test_a_forked_child_leaves_its_parents_graph_alone(tmp_path, unbroken):
    with Graph(tmp_path, GAME) as graph:
        graph.solve(exhaustive=True, node_limit=100)
        if not (child := os.fork()):
            try:
                graph.solve()
            except GraphError:
                graph.close()
                os._exit(0)
            os._exit(1)
        assert os.waitpid(child, 0)[1] == 0
        assert not graph_info(tmp_path).closed
    assert solved(tmp_path) == unbroken[0]
