"""HTML built as a tree, so that no name can ever become markup."""

from xml.etree.ElementTree import Element, tostring


def tag(name: str, /, *content: Element | str, **attributes: object) -> Element:
    """`tag("p.note", "Hello", aria_hidden="true")`. Text comes before any children."""
    kind, *classes = name.split(".")
    element = Element(kind, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if not isinstance(part, str))
    return element


def as_html(element: Element) -> str:
    return tostring(element, encoding="unicode", method="html")
