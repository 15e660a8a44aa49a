"""Names that fit a button, and still tell the players apart."""

from collections.abc import Sequence

from ..language.words import plain_words

ROOM = 12  # characters


def short_names(names: Sequence[str]) -> list[str]:
    """Each is the first short form that could be nobody else's. Words are kept whole or cut to an initial."""
    forms = [_short_forms(name) for name in names]
    meanings = [{plain_words(form) for form in (name, *own)} for name, own in zip(names, forms, strict=True)]

    def is_only(seat: int, form: str) -> bool:
        return not any(plain_words(form) in theirs for other, theirs in enumerate(meanings) if other != seat)

    return [
        name if len(name) <= ROOM else next((form for form in forms[seat] if is_only(seat, form)), name)
        for seat, name in enumerate(names)
    ]


def _short_forms(name: str) -> list[str]:
    first, *others = name.split()
    if not others:
        return []
    last = others[-1]
    forms = [f"{first} {last[0]}.", f"{first[0]}. {last}", f"{first} {last}"]
    # A first word as short as "Big" or "Dr" is hardly a name.
    return [form for form in [first] * (len(first) > 3) + forms if len(form) < len(name)]
