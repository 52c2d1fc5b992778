"""Tasks are plain data, keyed by content, and each is run only when something that it depends on has changed."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from pnp.pipeline import runner as running
from pnp.pipeline.planning import PlanProduct
from pnp.pipeline.runner import Runner
from pnp.problems import error
from pnp.render.options import Options
from pnp.render.templating import Templates
from pnp.tasks import Task
from tests.support import ROOT, build, write_files

FILES = {
    "game.yaml": """\
        format: 1
        title: Toll
        tables:
          cast: {rows: [{name: Ada, debt: Owes the miller nine crowns.}, {name: Bo, debt: None}], secret: [debt]}
          cards: cards.csv
        products:
          cards: {each: cards}
          rules: {pages: rules.md}
        packets: {kit: no}
        """,
    "cards.csv": "name,text\nAxe,Chop.\nBow,Shoot.\n",
    "rules.md": "# Rules\n\nTake turns.\n",
}


@dataclass(frozen=True)
class Add(Task):
    parts: object

    def run(self, results, report):
        if self.parts == ():
            raise error("nothing to add")
        return sum(results[each] if isinstance(each, Task) else each for each in self.parts)


@dataclass(frozen=True)
class Touch(Task):
    file: Path

    def run(self, results, report):
        self.file.touch()
        return os.getpid()


@dataclass(frozen=True)
class AwaitFile(Task):
    cost = 0

    name: str

    def run(self, results, report):
        return any(os.path.exists(self.name) or time.sleep(0.01) for _ in range(6000))


@pytest.fixture
def ran(monkeypatch, tmp_path):
    """The tasks that have run, with a cache of this test's own."""
    monkeypatch.setenv("PNP_CACHE_DIR", str(tmp_path / "cache"))
    tasks, execute = [], running.execute
    monkeypatch.setattr(running, "execute", lambda batch, *others: tasks.extend(batch) or execute(batch, *others))
    return tasks


def test_a_long_text_counts_to_its_last_letter_and_is_written_out_once():
    written = []

    class Story(str):
        def __repr__(self):
            written.append(self)
            return super().__repr__()

    keys = [Add([Story("Once upon a time. " * 99 + end)] * 50).key for end in "aba"]
    assert keys[0] == keys[2] != keys[1] and len(written) == 2


def test_equal_tasks_run_once_and_a_failure_stops_what_needs_it(tmp_path, ran):
    total, broken = Add([Add([1, 2]), Add([Add([1, 2]), 4])]), Add([Add(()), 1])
    with Runner(jobs=1) as runner:
        graph = runner.open(tmp_path, Options())
        assert runner.one(graph, total).value == 10 and len(ran) == 3
        outcome = runner.one(graph, broken)
        assert outcome.failed and [each.message for each in outcome.problems] == ["nothing to add"]
        assert broken not in ran
        ran.clear()
        assert runner.one(runner.open(tmp_path, Options()), total).value == 10 and not ran


def test_a_key_follows_content_alone():
    different = [[1], ["1"], [True], [1.5], [b"1"], [[1]], {1: 2}, [[1, 2]], {1}, [Add([1])], [Add([2])]]
    assert len({Add(parts).key for parts in different}) == len(different)
    code = "from tests.pipeline.test_graph import Add; print(Add({'set': frozenset('abcdef')}).key)"
    environments = ({**os.environ, "PYTHONHASHSEED": seed} for seed in "12")
    assert (
        len({subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=each) for each in environments}) == 1
    )
    with pytest.raises(TypeError, match="plain data"):
        _ = Add([lambda: 1]).key


def test_planning_assembly_and_the_scan_come_from_the_cache(tmp_path, ran, monkeypatch):
    game = write_files(tmp_path / "toll", FILES)
    build(game, tmp_path / "first")
    assert {"PlanProduct", "ImposeDeck", "FinishPages", "ScanFiles"} <= {type(each).__name__ for each in ran}
    ran.clear()
    rendered, render = [], Templates.render
    monkeypatch.setattr(Templates, "render", lambda *given: rendered.append(given[1]) or render(*given))
    build(game, tmp_path / "second")
    assert {type(each) for each in ran} == {PlanProduct} and not rendered
    write_files(game, {"rules.md": "# Rules\n\nAll act at once.\n"})
    assert "All act at once" in build(game, tmp_path / "second").text(product="rules")
    assert "pages.html" in rendered and "card.html" not in rendered
    assert not {"ImposeDeck", "CardJob"} & {type(each).__name__ for each in ran}
    assert [each.files[0][0] for each in ran if type(each).__name__ == "ScanFiles"] == ["rules-letter.pdf"]


def test_workers_plan_as_this_process_does(tmp_path, ran):
    game, plans = (
        write_files(tmp_path / "toll", FILES),
        [PlanProduct("cards"), PlanProduct("rules"), PlanProduct("cards", True)],
    )
    made = []
    for jobs in (1, 3):
        ran.clear()
        with Runner(jobs, cache=False) as runner:
            if jobs > 1:
                runner.pool.start(jobs)
            graph = runner.open(game, Options())
            results = runner.get(graph, plans)
            made.append([runner.one(graph, results[plan].files[0]).value for plan in plans])
        assert (plans[-1] in ran) == (jobs == 1)
    assert made[0] == made[1]


def test_a_worker_is_given_more_while_this_process_is_busy(tmp_path):
    touches = [Touch(tmp_path / str(number)) for number in range(12)]
    wait = AwaitFile(str(touches[-1].file))
    with Runner(2, cache=False) as runner:
        runner.pool.start(2, one_spare=True)
        results = runner.get(runner.open(tmp_path, Options()), [wait, *touches])
    assert results[wait] and os.getpid() not in {results[each] for each in touches}


@pytest.mark.parametrize(("count", "joins_in"), [(20, True), (300, False)])
def test_this_process_shares_the_work_unless_there_is_very_much(tmp_path, count, joins_in):
    touches = [Touch(tmp_path / str(number)) for number in range(count)]
    with Runner(2, cache=False) as runner:
        runner.pool.start(2, one_spare=True)
        results = runner.get(runner.open(tmp_path, Options()), touches)
        assert runner.pool.size == 2 - joins_in
    # It may always take the very last.
    assert any(results[each] == os.getpid() for each in touches[:-1]) == joins_in


def test_the_manuals_new_kind_is_a_package_and_a_line(tmp_path):
    blocks = re.findall(
        r"```python\n# (\w+\.py)\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.S
    )
    game = FILES["game.yaml"].replace("packets:", '  names: {as: roll, each: cast, bullet: "*"}\n        packets:')
    write_files(tmp_path, {"roll/__init__.py": "", **{f"roll/{name}": code for name, code in blocks}})
    write_files(tmp_path / "toll", {**FILES, "game.yaml": game})
    line = "from pnp.game import kinds; kinds.KINDS['roll'] = 'roll'; kinds.STATED += ('roll',)"
    code = f"{line}; import pnp; print(*(file.path for file in pnp.build_game('toll', only='names', jobs=1).files))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "secret/names.txt\n"
    assert (tmp_path / "output/toll/secret/names.txt").read_text() == "* Ada\n* Bo"


def test_a_worker_lays_out_and_assembles_without_the_libraries_that_only_planning_needs():
    tasks = ["products.imposing", "products.pages.finishing", "products.sheets.joining", "handouts.packets.joining"]
    imports = ", ".join(f"pnp.{module}" for module in (*tasks, "products.site.previews", "press.layout.documents"))
    start = "import sys, pnp.pipeline.execute, pnp.press.layout.pango as pango; pango.load_weasyprint()"
    said = subprocess.check_output([sys.executable, "-c", f"{start}; import {imports}; print(*sys.modules)"], text=True)
    assert "weasyprint" in said.split()
    assert {"pydantic", "jinja2", "markdown_it", "fontTools.subset", "fontTools.varLib"}.isdisjoint(said.split())
