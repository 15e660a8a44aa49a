import re
from pathlib import Path

from tests.command import events

ROOT = Path(__file__).parents[2]


def test_the_exchange_is_real():
    lines = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[
        1
    ].splitlines()
    typed = "\n".join(line.removeprefix("> ") for line in lines[::2])
    played = events("play", "Alice", "Bob", "Carol", "--typed", "--mute", stdin=typed)
    replies = [played[index + 1]["text"] for index, event in enumerate(played) if event["event"] == "heard"]
    assert replies == lines[1::2]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_the_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors(target), (page.name, file, anchor)
