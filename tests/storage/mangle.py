import random
import re

_VALUES = (
    b'null true -1 0 99 1e999 NaN "" "max" "x" [] [[]] [0] {} 1.5 "\\ud800" "{player}" 1979-05-27'.split()
)


def mangled(data, count):
    """Copies with a value swapped, a line moved, or bytes changed or cut."""
    chance = random.Random(0)
    values = list(re.finditer(rb'"[^"\n]*"|[\d.]+|true|false|null|\[[^\[\]]*\]', data))
    for _ in range(count):
        value, at, lines = chance.choice(values), chance.randrange(len(data)), data.splitlines(keepends=True)
        lines.insert(chance.randrange(len(lines)), lines.pop(chance.randrange(len(lines))))
        swapped = (
            data[: value.start()] + chance.choice([*_VALUES, b"9" * 5000, b"[" * 5000]) + data[value.end() :]
        )
        changed = data[:at] + chance.randbytes(2) + data[at + 2 :]
        yield chance.choice([swapped, swapped, swapped, b"".join(lines), changed, data[:at]])
