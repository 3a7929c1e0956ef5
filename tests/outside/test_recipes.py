"""What the lab reads from a folder's make files."""

import random

import pytest

from pqkit.catalog.outside.makefile import Makefile
from pqkit.catalog.outside.recipe import read_recipe


def flags_of(folder, text):
    (folder / "Makefile").write_text(text)
    return Makefile(folder, [folder / "Makefile"]).words("CFLAGS")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CFLAGS = a \\\n  b # c\nCFLAGS += d\nCFLAGS ?= e", "a b d"),
        ("X = 1\nY := $(X)\nZ = ${X}\nX = 2\nCFLAGS = $(Y) $(Z)", "1 2"),
        ("ifeq ($(X),1)\nCFLAGS = a\nelse ifndef X\nCFLAGS = b\nelse\nCFLAGS = c\nendif", "b"),
        ("X = 1\nifdef X\nifneq ($(X),1)\nCFLAGS = a\nendif\nCFLAGS += b\nendif", "b"),
        ("S = a.c b.c\nCFLAGS = $(S:.c=.o) $(patsubst %.c,h/%.o,$(S))", "a.o b.o h/a.o h/b.o"),
        ("CFLAGS = $(addprefix -D,$(filter-out b,a b)) $(addsuffix .o,c)", "-Da c.o"),
        ("CFLAGS = $(wildcard Make*) $(shell echo no)", "Makefile"),
        ("Y := $(X)\nX ?= a\nCFLAGS = $(X) $(CFLAGS) $(CFLAGS)", "a"),
        ("all:\n\techo CFLAGS = a\nelf/%.elf: CFLAGS += b", "b"),
    ],
)
def test_variables(tmp_path, text, expected):
    assert flags_of(tmp_path, text) == expected.split()


def test_any_text_is_read_without_an_error(tmp_path):
    pieces = ["CFLAGS", "X", "$(CFLAGS)", "$(X:a=$(X))", "$(", ")", "=", ":=", "+=", ":", " ", "\n"]
    pieces += ["\nifeq ", "\nelse\n", "\nendif\n", "$(patsubst ", "$(wildcard ", ",", "%", ".", "["]
    generator = random.Random(1)
    for _ in range(300):
        text = "CFLAGS = " + "".join(generator.choices(pieces, k=12))
        assert all(word.strip() for word in flags_of(tmp_path, text))


def test_only_flags_that_shape_the_code_are_taken(tmp_path):
    (tmp_path / "inc").mkdir()
    wanted = "-D A=1 -DB='\"x\"' -fwrapv -Iinc"
    flags_of(tmp_path, f"CFLAGS = -O1 -Os {wanted} -I../common -mavx2 -Werror -fplugin=x.so -B.")
    target, host = (read_recipe(tmp_path, host=each) for each in (False, True))
    assert target.flags == ("-DA=1", '-DB="x"', "-fwrapv")
    assert host.flags == (*target.flags, "-mavx2")
    assert (target.opt, target.include_dirs) == ("s", (tmp_path, tmp_path / "inc"))


def test_listed_object_without_a_source(tmp_path):
    flags_of(tmp_path, "libpqm4.a: ntt.o\n")
    assert "ntt.c, which is missing" in read_recipe(tmp_path, host=False).defect
