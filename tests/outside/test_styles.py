"""Every generation of folder builds as it is, and gives the bytes of its model."""

import shutil

import pytest
from tests.outside.toys import FOLDERS, MAKEFILE_OF_2018, Toy, expected_rsp, support_hash

STYLES = {
    "today": lambda toy: toy,
    "2018": Toy.of_2018,
    "pqclean": Toy.of_pqclean,
    "supercop": Toy.of_supercop,
}


@pytest.fixture
def gives_its_model(pqkit):
    def check(folder, *flags, **model):
        outcome = pqkit("vectors", folder, "--count", 2, *flags)
        assert outcome.ok() == expected_rsp(folder.kind, 2, **model)
        return outcome.err

    return check


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", ["kem", "signature"])
def test_style(toy, gives_its_model, any_cc, kind, style):
    """With no note on stderr, its host build gave the same."""
    assert gives_its_model(STYLES[style](toy(kind)), "--cc", any_cc) == ""


@pytest.mark.parametrize("style", ["2018", "pqclean"])
def test_style_with_clang(toy, gives_its_model, style):
    assert gives_its_model(STYLES[style](toy("signature")), "--cc", "clang") == ""


def test_names_behind_macros(toy, gives_its_model):
    names = "".join(f"#define crypto_kem_{f} SPACE({f})\n" for f in ("keypair", "enc", "dec"))
    folder = toy().edit("int crypto", f"#define SPACE(s) toy_##s\n{names}int crypto", "api.h")
    gives_its_model(folder)


def test_prototypes_in_another_header(toy, gives_its_model):
    folder = toy("signature")
    shutil.copy(folder.path / "api.h", folder.path / "sign.h")
    sizes = [line for line in (folder.path / "api.h").open() if "define CRYPTO" in line]
    gives_its_model(folder.write("api.h", "".join(sizes)).edit('"api.h"', '"sign.h"'))


@pytest.mark.parametrize("suffix", [".S", ".s"])
def test_assembly(toy, gives_its_model, arm_cc, suffix):
    folder = toy().with_assembly()
    (folder.path / "mask.S").rename(folder.path / f"mask{suffix}")
    assert "it has assembly" in gives_its_model(folder, "--cc", arm_cc)


def test_makefile_lists_assembly_for_the_target_and_c_for_the_host(toy, gives_its_model):
    folder = toy().of_2018()
    shutil.copy(FOLDERS / "assembly" / "mask.S", folder.path / "fast.S")
    folder.write("Makefile", MAKEFILE_OF_2018.format(target="kem.o fast.o", host="kem.o mask.o"))
    assert gives_its_model(folder) == ""


def test_links_read_the_headers_beside_the_link(toy, gives_its_model, tmp_path):
    """That is how pqm4's parameter sets share their sources."""
    shared, folder = toy(place="shared"), toy(place="linked")
    shared.write("api.h", "#error the header of another parameter set\n")
    for name in ("kem.c", "mask.c", "mask.h"):
        (folder.path / name).unlink()
        (folder.path / name).symlink_to(f"../shared/{name}")
    (tmp_path / "alias").symlink_to("linked")
    folder.path = tmp_path / "alias"
    gives_its_model(folder)


def test_config_mk_gives_flags_and_runs_nothing(toy, gives_its_model, tmp_path):
    marker = tmp_path / "ran"
    folder = toy().edit("PART = 32", "PART = WIDTH")
    folder.write(
        "config.mk",
        f"elf/crypto_kem_toy_%.elf: CPPFLAGS += -DWIDTH=32 $(shell touch {marker})\n"
        f"CFLAGS += -Wl,-Map={marker} -MF{marker} -mcpu=cortex-m0\n",
    )
    gives_its_model(folder)
    assert not marker.exists()


def test_submission_with_its_own_programs_and_subfolders(toy, gives_its_model):
    folder = toy().everywhere('"randombytes.h"', '"rng.h"')
    folder.write("rng.h", "int randombytes(unsigned char *x, unsigned long long xlen);\n")
    folder.write("rng.c", "#include <openssl/missing.h>\nint randombytes(void) { return 0; }\n")
    folder.write("PQCgenKAT_kem.c", "int main(void) { return 0; }\n")
    folder.write("util/mask.c", (folder.path / "mask.c").read_text())
    (folder.path / "mask.c").unlink()
    assert gives_its_model(folder) == ""


def test_files_saved_on_windows_in_an_awkward_place(toy, gives_its_model, arm_cc):
    folder = toy(place="my [red] schemes $HOME #1/é").of_2018()
    for path in folder.path.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert gives_its_model(folder, "--cc", arm_cc) == ""


def test_relative_path_and_bare_name(toy, pqkit, monkeypatch, tmp_path):
    folder = toy()
    for place, name in ((tmp_path, "toy"), (tmp_path, "./toy/"), (folder.path, ".")):
        monkeypatch.chdir(place)
        assert pqkit("vectors", name, "--count", 1).ok() == expected_rsp("kem", 1)


def test_c_library_and_compiler_run_time(toy, gives_its_model, arm_cc):
    headers = "".join(f"#include <{name}.h>\n" for name in ("assert", "math", "stdio", "stdlib"))
    folder = toy().edit("#include <string.h>\n", f"#include <string.h>\n{headers}")
    code = """
    volatile uint64_t wide = 1ULL << 40, three = 3;
    volatile double two = 2;
    assert(wide / three == 366503875925 && (int)(1000 * sqrt(two) * log(two)) == 980);
    uint8_t *volatile first = calloc(100, 1), *volatile second = malloc(100);
    memset(second, 7, 100);
    second = realloc(second, 1000);
    assert(first[99] == 0 && second[99] == 7);
    free(first);
    free(second);
    fflush(stdout);
    """
    assert gives_its_model(folder.first_in("crypto_kem_enc", code), "--cc", arm_cc) == ""


def test_printing_goes_nowhere(toy, gives_its_model):
    folder = toy().edit(
        "#include <string.h>", '#include <stdio.h>\n#include <string.h>\n#include "hal.h"'
    )
    code = 'printf("%d\\n", pk[0]); fputs("x", stderr); hal_send_str("y"); fflush(stdout);'
    assert gives_its_model(folder.first_in("crypto_kem_enc", code)) == ""


def test_own_copy_of_a_helper_wins(toy, gives_its_model):
    folder = toy()
    shutil.copy(FOLDERS / "support" / "fips202.c", folder.path)
    gives_its_model(folder, xof=support_hash)


def test_common_replaces_the_helpers(toy, gives_its_model, arm_cc, tmp_path):
    """As in pqm4, one folder has assembly beside drivers and test programs, and another has C."""
    folder, board, portable = toy(), tmp_path / "board", tmp_path / "portable"
    shutil.copytree(FOLDERS / "support", portable)
    shutil.copytree(FOLDERS / "assembly", board)
    shutil.move(folder.path / "mask.c", portable)
    (board / "hal-board.c").write_text("#include <vendor/missing.h>\n")
    (board / "randombytes.c").write_text("int randombytes(void) { return 0; }\n")
    (board / "test.c").write_text("int main(void) { return 0; }\n")
    flags = ("--common", board, "--common", portable, "--cc", arm_cc)
    assert gives_its_model(folder, *flags, xof=support_hash) == ""


def test_common_that_lacks_a_function_says_what_did_not_compile(toy, pqkit, tmp_path):
    (tmp_path / "common").mkdir()
    (tmp_path / "common" / "fips202.c").write_text("#include <vendor/missing.h>\n")
    outcome = pqkit("test", toy(), "--common", tmp_path / "common")
    assert outcome.code == 1
    assert "shake256" in outcome.err
    assert "passed over" in outcome.err
    assert "vendor/missing.h" in outcome.err


def test_the_folder_is_left_as_it_was(toy, pqkit):
    folder = toy().of_2018()
    before = {path: path.stat().st_mtime_ns for path in (folder.path, *folder.path.iterdir())}
    pqkit("test", folder).ok()
    assert before == {path: path.stat().st_mtime_ns for path in before}
