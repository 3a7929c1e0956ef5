"""Writes the .rsp file that NIST's PQCgenKAT_kem would."""

from pqkit.catalog import ParameterSet
from pqkit.errors import UsageError
from pqkit.jobs.kem import Kem, KemWorkload
from pqkit.jobs.progress import Progress
from pqkit.jobs.setup import Setup
from pqkit.jobs.vectors.drbg import SEED_BYTES, KatGenerator, kem_seeds

DEFAULT_COUNT = 100
DEFAULT_SEED = bytes(range(SEED_BYTES))


def generate_rsp(
    subject: ParameterSet,
    setup: Setup,
    *,
    count: int = DEFAULT_COUNT,
    seed: bytes = DEFAULT_SEED,
    progress: Progress | None = None,
) -> str:
    """The file's text. The device and the host's portable build must agree on every byte."""
    progress = progress or Progress()
    if subject.kind != "kem":
        raise UsageError(f"PQCgenKAT has no format for a {subject.kind}; give --check FILE")
    if len(seed) != SEED_BYTES:
        raise UsageError(f"the seed must have {SEED_BYTES} bytes, and this has {len(seed)}")
    host = setup.reference()
    with progress.bar(f"building {subject.name}"):
        image, host_image = setup.build(subject), host.build(subject)

    generator = KatGenerator(seed)
    lines = [f"# {subject.name.upper()}", ""]
    with setup.open(image) as session, host.open(host_image) as reference:
        for number in progress.track(range(count), subject.name):
            case_seed = generator.draw(SEED_BYTES)
            known = Kem(reference).exchange(*kem_seeds(case_seed, subject.sizes))
            for function in KemWorkload.basic_operations:
                Kem(session).repeat(function, known)
            fields = {
                "seed": case_seed,
                "pk": known.public_key,
                "sk": known.secret_key,
                "ct": known.ciphertext,
                "ss": known.shared_secret,
            }
            values = [f"{name} = {value.hex().upper()}" for name, value in fields.items()]
            lines += [f"count = {number}", *values, ""]
    return "\n".join(lines) + "\n"
