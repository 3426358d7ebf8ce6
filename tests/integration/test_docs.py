"""The code in the README and the manual runs, each page from top to bottom."""

import re
from pathlib import Path

import pytest
import riskcurve as rc

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.mark.parametrize("page", [page for page in PAGES if "```python" in PAGES[page]], ids=lambda page: page.name)
def test_code_blocks_run_and_give_documented_values(page):
    blocks = re.findall(r"```python\n(.*?)```", PAGES[page], re.DOTALL)
    assert len(blocks) == PAGES[page].count("```python")
    namespace = {}
    for block in blocks:
        exec(compile(block, str(page), "exec"), namespace)
        # A comment that is only a number states the value of its line.
        for expression, documented in re.findall(r"^(\S.*)  # ([\d.]+)$", block, re.MULTILINE):
            assert eval(expression, namespace) == pytest.approx(float(documented), rel=0.005)
    assert any(type(value).__module__.startswith("riskcurve") for value in namespace.values())


def test_relative_link_targets_exist():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (page.parent / target).exists(), (page.name, target)


def test_every_public_name_and_example_is_in_the_manual():
    manual = "".join(PAGES.values())
    names = [*rc.__all__, *(script.stem for script in ROOT.glob("examples/*.py"))]
    assert [name for name in names if f"`{name}" not in manual] == []
