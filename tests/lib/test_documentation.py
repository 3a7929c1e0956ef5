"""What docs/library.md shows is true of the library."""

import re

from pqkit.catalog import Catalog
from pqkit.device import In, Out
from pqkit.jobs.setup import Setup
from pqkit.paths import source_root

PAGE = (source_root() / "docs" / "library.md").read_text()

BOARD_RANDOM = """
int board_random(void *context, uint8_t *out, size_t length) {
    while (length-- > 0) *out++ = 7;
    return context != NULL;
}
"""


def test_example_makes_a_secret_that_the_other_side_recovers(tmp_path):
    (tmp_path / "example.c").write_text(re.search(r"```c\n(.*?)```", PAGE, re.S)[1] + BOARD_RANDOM)
    setup = Setup.resolve()
    code = setup.implementation(Catalog.load().find("ml-kem-768"))
    with setup.open(code.extended(sources=[tmp_path / "example.c"], functions=["agree"])) as device:
        public, secret = device.call(
            "keygen_from_seed", Out(1184), Out(2400), In(bytes(64))
        ).outputs
        reply = device.call("agree", Out(32), Out(1088), In(public))
        shared, ciphertext = reply.outputs
        assert reply.status == 0
        assert device.call("decaps", Out(32), In(ciphertext), In(secret)).outputs == (shared,)


def test_table_of_sizes():
    columns = [
        "public_key",
        "secret_key",
        "ciphertext",
        "prepared_public_key",
        "prepared_secret_key",
    ]
    for subject in Catalog.load().select(["ml-kem"]):
        with Setup.resolve().open(subject) as session:
            cells = [subject.name.upper(), *(f"{session.sizes[name]:,}" for name in columns)]
        assert f"| {' | '.join(cells)} |" in PAGE
