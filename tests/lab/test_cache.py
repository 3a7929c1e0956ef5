"""The cache follows content, and survives concurrency and interruption."""

import ctypes
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from pqkit.build import cache, host_library, objects, platform_for
from pqkit.build.process import run_tool
from pqkit.catalog import load_target
from pqkit.errors import BuildError
from pqkit.paths import cache_root, source_root


@pytest.fixture(params=[None, "clang"], ids=["default", "bundled"])
def answer(request, tmp_path):
    """Builds a library from the folder's answer.c, and returns what its function gives."""
    (tmp_path / "in clude").mkdir()
    (tmp_path / "in clude" / "value.h").write_text("#define VALUE 1\n")
    (tmp_path / "answer.c").write_text('#include "value.h"\nint answer(void) { return VALUE; }\n')

    def build(*flags):
        sources, folders = [tmp_path / "answer.c"], [tmp_path / "in clude"]
        path = host_library("answer", sources, folders, flags, cc=request.param)
        return ctypes.CDLL(str(path)).answer()

    return build


def rewrite_keeping_time_stamp(path, old, new):
    status = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_source_header_and_flags_each_cause_a_rebuild(answer, tmp_path):
    assert answer() == 1
    rewrite_keeping_time_stamp(tmp_path / "in clude" / "value.h", "1", "2")
    assert answer() == 2
    rewrite_keeping_time_stamp(tmp_path / "answer.c", "VALUE", "VALUE * SCALE")
    assert (answer("-DSCALE=10"), answer("-DSCALE=20")) == (20, 40)


def test_new_header_that_hides_another_causes_a_rebuild(answer, tmp_path):
    assert answer() == 1
    (tmp_path / "value.h").write_text("#define VALUE 3\n")
    assert answer() == 3


def test_deleted_header_is_an_error(answer, tmp_path):
    assert answer() == 1
    (tmp_path / "in clude" / "value.h").unlink()
    with pytest.raises(BuildError, match=r"value\.h"):
        answer()


def test_unchanged_content_is_not_compiled_again(answer, tmp_path, monkeypatch):
    assert answer() == 1
    (tmp_path / "answer.c").touch()
    monkeypatch.setattr(objects, "run_tool", lambda *_: pytest.fail("the compiler ran again"))
    assert answer() == 1


def test_header_edited_during_a_build_is_not_confused_with_its_old_self(
    answer, tmp_path, monkeypatch
):
    header = tmp_path / "in clude" / "value.h"

    def compile_then_edit(*arguments):
        run_tool(*arguments)
        if "1" in header.read_text():
            header.write_text("#define VALUE 7\n")

    monkeypatch.setattr(objects, "run_tool", compile_then_edit)
    assert answer() == 7


def test_file_read_by_the_assembler_causes_a_rebuild(tmp_path, arm_cc):
    (tmp_path / "table.S").write_text('.include "rows.inc"\n')
    compiler = platform_for(load_target("stm32f407"), arm_cc).compiler([], [tmp_path])
    for word in ("first", "other"):
        (tmp_path / "rows.inc").write_text(f'.ascii "{word}"\n')
        (compiled,) = compiler.objects([tmp_path / "table.S"])
        assert word.encode() in compiled.read_bytes()


def test_interrupted_build_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PQKIT_CACHE", str(tmp_path))

    def write_half(path):
        path.write_text("hal")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached_file("some key", "file", write_half)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    whole = cache.cached_file("some key", "file", lambda path: path.write_text("whole"))
    assert whole.read_text() == "whole"


def test_processes_may_build_the_same_thing_at_once(tmp_path):
    source = tmp_path / "race.c"
    source.write_text("int race(void) { return 5; }\n")
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        paths = set(pool.map(host_library, ["race"] * 8, [[source]] * 8))
    assert [ctypes.CDLL(str(path)).race() for path in paths] == [5]


def test_cache_lies_outside_the_source_tree(monkeypatch):
    monkeypatch.delenv("PQKIT_CACHE", raising=False)
    assert not cache_root().is_relative_to(source_root())


def test_tool_that_hangs_is_ended_at_its_deadline():
    started = time.monotonic()
    with pytest.raises(BuildError, match=r"sleeping did not finish in 0\.2 seconds"):
        run_tool([sys.executable, "-c", "import time; time.sleep(60)"], "sleeping", deadline=0.2)
    assert time.monotonic() - started < 30
