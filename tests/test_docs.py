import re

import pytest

from skirmish.files.folders import shipped

PAGES = [shipped("README.md"), *sorted(shipped("docs").glob("*.md"))]
EXAMPLES = [
    (kind, text)
    for page in PAGES
    for kind, text in re.findall(r"```(toml|json)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
]


@pytest.mark.parametrize(("kind", "text"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_every_example_file_is_sound(run, tmp_path, kind, text):
    (tmp_path / f"example.{kind}").write_text(text, encoding="utf-8")
    assert run("check", tmp_path / f"example.{kind}", "--json").json["ok"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#:]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
