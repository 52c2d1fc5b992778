"""A mistake in a design is told once, at its own line, with a suggestion."""

import json

import jsonschema
import pytest
import yaml

from pnp.products.designs import bundled
from pnp.products.designs.schema import design_schema
from tests.products.designs.drawing import game, striped
from tests.support import pnp, problems_of

TABLE = "Name,Attack,Faction,Hit Points\nElf,1,Fire,1\nOrc,2,Fire,\nImp,3,Ice,\n"
AT = "at: [5, 5, 20, 10]"
MISTAKES = {
    f"{{txt: name, {AT}}}": '"text"',
    f"{{text: nmae, {AT}}}": '"Name"',
    f"{{text: atack + 1, {AT}}}": '"attack"',
    f"{{text: nmae, when: no, {AT}}}": '"Name"',
    f'{{text: "{{{{ row.nmae }}}}", {AT}}}': "ame",
    f"{{when: \"factoin == 'Fire'\", {AT}}}": '"faction"',
    f"{{fill: acent, {AT}}}": '"accent"',
    f"{{fill: [red, bleu], {AT}}}": '"blue"',
    f"{{fill: {{by: factoin, Fire: red}}, {AT}}}": '"Faction"',
    f"{{fill: {{by: faction, Fire: rde, else: red}}, {AT}}}": '"red"',
    f"{{fill: {{Fire: red}}, {AT}}}": "by:",
    f"{{shape: rond, {AT}}}": '"round"',
    f"{{icon: broadswrd, {AT}}}": "broadsword",
    f"{{picture: art/none.png, {AT}}}": "folder",
    f"{{text: name, size: big, {AT}}}": "number",
    f"{{text: name, picture: name, {AT}}}": "second box",
    f"{{text: name, focus: top, {AT}}}": "`picture`",
    f'{{repeat: "5000", {AT}}}': "as text",
    f"{{opacity: 50, {AT}}}": "60%",
    "{at: [5, 5, 20]}": "left, top, width and height",
    "{at: [5, 5, 20, ten]}": "mm",
    "{at: [5, 5, -20, 10]}": "0 or more",
    "{text: name}": "at:",
    f'{{text: "{{{{ attack }}}}", {AT}}}': "row.attack",
    f'{{text: "{{{{ row.hit points }}}}", {AT}}}': "row.hit_points",
    f"{{when: hit points > 1, {AT}}}": "spelt hit_points",
    f"{{icon: faction, {AT}}}": '"{{ row.faction }}"',
    f"{{fill: faction, {AT}}}": '"{{ row.faction }}"',
    f"{{boxes: {{inner: {{text: name, mirror: yes}}}}, {AT}}}": "its group",
    f'{{when: "{{{{ row.hit_points > 1 }}}}", {AT}}}': "or 0",
    f'{{when: "{{{{ row.hit_points + 1 }}}}", {AT}}}': "or 0",
}


def test_each_mistake_is_one_error_at_its_line(tmp_path):
    design = "boxes:\n" + "".join(f"  box{number}: {box}\n" for number, box in enumerate(MISTAKES))
    problems = problems_of(game(tmp_path, design, TABLE))
    assert sorted((p["file"], p["line"], p["severity"]) for p in problems) == [
        ("designs/mine.yaml", line, "error") for line in range(2, len(MISTAKES) + 2)
    ]
    hints = {p["line"]: p["hint"] for p in problems}
    assert {box: hints[line] for line, (box, hint) in enumerate(MISTAKES.items(), 2) if hint not in hints[line]} == {}


@pytest.mark.parametrize(
    ("design", "line", "hint"),
    [
        ("", 1, "boxes:"),
        (f"name: {{{AT}}}\n", 1, "indent it"),
        ("boxes:\n  - name\n", 1, "no dash"),
        ("about: x\nextends: creture\n", 2, '"creature"'),
        ("extends: mine\n", 1, "take out"),
        ("extends: creature\nboxes:\n  nmae: {size: 9}\n", 3, '"name"'),
        (f'values:\n  a: "{{{{ a }}}}"\nboxes:\n  b: {{text: a, {AT}}}\n', 2, "another name"),
        (f"boxes:\n  name:\n    {AT}\n    text: name\n    font: Oswlad\n", 5, '"Oswald"'),
        ("boxes:\n  name: {label: Far too many words for so small a box, at: [5, 5, 9, 3]}\n", 2, "larger"),
        ("boxes:\n  name: {text: name, at: [62, 5, 20, 5]}\n", 2, "move the box"),
        ("boxes:\n  name: {text: name, at: [5, 5, 40, 1.5]}\n", 2, "make it larger"),
    ],
)
def test_a_file_that_cannot_be_used(tmp_path, design, line, hint):
    (problem,) = problems_of(game(tmp_path, design, TABLE))
    assert (problem["severity"], problem["file"], problem["line"]) == ("error", "designs/mine.yaml", line)
    assert hint in problem["hint"]


def test_a_rows_own_mistakes_are_at_the_row(tmp_path):
    design = f"""
    boxes:
      pips: {{repeat: attack, icon: fire, {AT}}}
      band: {{fill: {{by: faction, Fire: red}}, at: [5, 20, 20, 10]}}
    """
    problems = problems_of(game(tmp_path, design, TABLE.replace("2,", "two,")))
    assert sorted((p["file"], p["line"]) for p in problems) == [("cards.csv", 3), ("cards.csv", 4)]
    game(tmp_path, f"boxes:\n  rules: {{text: text, {AT}}}\n", f"Name,Text\nElf,Short\nOrc,{'word ' * 90}\n")
    (problem,) = problems_of(tmp_path)
    assert (problem["file"], problem["line"]) == ("cards.csv", 3) and '"Text" of card "Orc"' in problem["message"]


def test_a_formula_names_the_rows_that_it_fails_on_or_misses_by_a_capital(tmp_path):
    design = f"boxes:\n  a: {{when: hit_points > 1, {AT}}}\n  b: {{when: faction == 'ice', {AT}}}\n"
    error, warning = sorted(problems_of(game(tmp_path, design, TABLE)), key=lambda problem: problem["severity"])
    assert error["line"] == 2 and error["message"].endswith('for "Orc" at cards.csv:3; the same goes for "Imp"')
    assert (warning["file"], warning["line"]) == ("cards.csv", 4) and '"Ice" does not match "ice"' in warning["message"]


def test_warnings_come_once_and_only_when_due(tmp_path):
    design = """\
    boxes:
      ground:   {at: [0, 0, 100%, 50], fill: [navy, black]}
      name:     {text: name, at: [5, 5, 50, 6], color: white}
      over:     {text: faction, at: [6, 5, 50, 6], color: white}
      apart:    {text: attack, at: [5, 5, 50, 6], color: white, align: right}
      faint:    {text: name, at: [5, 20, 50, 6]}
      outlined: {text: name, at: [5, 30, 50, 6], outline: white}
      edge:     {text: name, at: [1, 60, 50, 6]}
      buried:   {text: name, at: [5, 70, 50, 6]}
      lid:      {at: [4, 69, 20, 8], fill: tint}
    """
    problems = sorted(problems_of(game(tmp_path, design, TABLE)), key=lambda problem: problem["line"])
    assert [(p["severity"], p["line"]) for p in problems] == [("warning", line) for line in (4, 6, 8, 9)]
    expected = ('over the text of the box "name"', "hard to read", "safe area", 'under the box "lid"')
    for problem, words in zip(problems, expected, strict=True):
        assert words in problem["message"] and "2 more" in problem["message"]


def test_the_schema_takes_the_bundled_designs_and_refuses_mistakes():
    validator = jsonschema.Draft7Validator(design_schema())
    for name in bundled.names():
        validator.validate(yaml.safe_load(bundled.text_of(name)))
    for box in ({"txt": "name"}, {"shape": "rond"}, {"at": [1, 2, 3]}, {"boxes": {"inner": {"fil": "red"}}}):
        assert not validator.is_valid({"boxes": {"name": box}})


def test_pnp_design_copies_and_never_overwrites(tmp_path):
    assert "playing-card" in pnp("design").stdout
    assert pnp("design", "Full Art", tmp_path).exit_code == 0
    copy = tmp_path / "designs" / "full-art.yaml"
    assert "boxes" in json.loads((tmp_path / "designs" / "design.schema.json").read_text("utf-8"))["properties"]
    copy.write_text("mine")
    assert "--as" in pnp("design", "full-art", tmp_path).stderr and copy.read_text() == "mine"
    assert '"creature"' in pnp("design", "creture", tmp_path).stderr
    assert pnp("design", "event", tmp_path, "--as", "../out").exit_code == 1


def test_what_the_knife_would_take_is_a_warning(tmp_path):
    design = """boxes:
      pips: {icon: broadsword, repeat: attack, at: [45, 5, 40, 8]}
      lost: {fill: red, at: [5, 120, 20, 20]}
      listed: {repeat: [broadsword], at: [5, 30, 40, 8]}
      bleeding: {fill: red, at: [50, 70, 40, 40]}
    """
    found = [(each["severity"], each["line"], each["message"]) for each in problems_of(game(tmp_path, design, TABLE))]
    assert sorted(found) == [
        ("warning", 2, 'the box "pips" has pips that run past the cut, on card "Imp"'),
        ("warning", 3, 'the box "lost" lies outside the cut, and is not printed, on card "Elf" and 2 more'),
    ]


def test_a_mistake_that_many_rows_run_into_is_told_once_with_a_count(tmp_path):
    design = """\
    boxes:
      own:    {picture: "art/{{ row.name }}.png", at: [0, 0, 9, 9]}
      frame:  {picture: "frames/{{ row.side }}.png", at: [0, 10, 9, 9]}
      cell:   {picture: "{{ row.badge }}", at: [0, 20, 9, 9]}
      looked: {picture: {by: side, Fire: fire.png}, at: [0, 30, 9, 9]}
      sized:  {text: name, size: "{{ row.name }}pt", at: [5, 40, 40, 9]}
    """
    table = "Name,Side,Badge\n" + "".join(f"{name},Fire,b.png\n" for name in "ABCDE") + "F,Fire,c.png\n"
    errors = [p for p in problems_of(game(tmp_path, design, table)) if p["severity"] == "error"]
    found = [(p["file"], p["line"], p["message"]) for p in errors]
    told = {(file, line): message for file, line, message in found}
    assert len(found) == len(told) == 6
    assert told["designs/mine.yaml", 2].endswith('the same goes for "art/B.png", "art/C.png", "art/D.png" and 2 more')
    assert told["designs/mine.yaml", 3] == 'there is no file "frames/Fire.png", for 6 rows'
    assert told["designs/mine.yaml", 5] == 'there is no file "fire.png", for 6 rows'
    assert told["designs/mine.yaml", 6].endswith("and 2 more")
    assert told["cards.csv", 2].endswith('"b.png", for 5 rows') and told["cards.csv", 7].endswith('"c.png"')


def test_text_is_judged_against_the_part_of_a_picture_that_it_lies_on(tmp_path):
    design = """\
    boxes:
      art:      {picture: art.png, at: [0, 0, 100%, 100%], fit: stretch}
      lost:     {text: name, at: [4, 5, 16, 6]}
      dim:      {text: name, at: [24, 5, 16, 6]}
      clear:    {text: name, at: [45, 5, 15, 6]}
      outlined: {text: name, at: [4, 20, 16, 6], outline: white}
      backed:   {text: name, at: [4, 30, 16, 6], fill: white 90%}
      pale:     {text: name, at: [45, 30, 15, 6], color: white}
    """
    art = striped((0, 0, 40), (90, 90, 90), (255, 255, 255), size=(900, 1200))
    problems = problems_of(game(tmp_path, design, TABLE, art_png=art))
    assert [(p["severity"], p["line"]) for p in problems] == [("warning", 3), ("note", 4), ("warning", 8)]
    assert all('on "art.png"' in p["message"] and "2 more" in p["message"] for p in problems)


def test_a_stack_with_no_text_cannot_run_on(tmp_path):
    design = f"boxes:\n  g: {{{AT}, boxes: {{a: {{fill: red, height: 6}}, b: {{fill: red, height: 6}}}}}}\n"
    (problem,) = problems_of(game(tmp_path, design, keys="overflow: continue"))
    assert problem["line"] == 2 and "too short for the boxes in it" in problem["message"]


def test_words_that_an_own_design_has_no_box_for_are_named(tmp_path):
    table = "Name,Weight,Text,Special\nElf,2,Hi,\nOrc,3,,Hits twice when it is hurt\n"
    design = f"boxes:\n  name: {{text: name, {AT}}}\n"
    [note] = problems_of(game(tmp_path, design, table))
    assert note["message"] == 'the design "mine" has no place for Text, Special'
    assert "designs/mine.yaml" in note["hint"]
    assert problems_of(game(tmp_path, design, table, "hide: [text, special]")) == []


@pytest.mark.parametrize(
    ("box", "hint"),
    [
        (f"{{fill: #cc7722, {AT}}}", 'put quotes round it: "#cc7722"'),
        (f"{{fill: [red, #c72], {AT}}}", 'put quotes round it: "#c72"'),
        (f"{{label: Go, go, {AT}}}", "has a comma"),
        (f'{{text: "{{Attack}} hit", {AT}}}', "{{ row.attack }}"),
        (f"{{when: \"faction == 'Firre'\", fill: red, {AT}}}", '"Fire"'),
        (f"{{picture: elf.png, {AT}}}", '"art/Elf.png"'),
    ],
)
def test_a_slip_is_told_once_with_its_own_cure(tmp_path, box, hint):
    [problem] = problems_of(game(tmp_path, f"boxes:\n  b: {box}\n", TABLE, art__Elf_png=striped((0, 0, 0))))
    assert (problem["file"], problem["line"]) == ("designs/mine.yaml", 2)
    assert hint in problem["hint"]


def test_the_default_card_is_not_judged_in_place_of_a_design_that_cannot_be_read(tmp_path):
    [problem] = problems_of(game(tmp_path, "boxes: {", f"Name,Text\nElf,{'Far too long. ' * 400}\n"))
    assert problem["file"] == "designs/mine.yaml"


def test_a_row_that_alone_has_no_art_is_told(tmp_path):
    table, art = "Name,Art\nElf,a.png\nOrc,\nImp,a.png\n", striped((0, 0, 0))
    [note] = problems_of(game(tmp_path, f"boxes:\n  art: {{picture: art, {AT}}}", table, a_png=art))
    assert (note["file"], note["line"]) == ("cards.csv", 3)
    assert problems_of(game(tmp_path, f"boxes:\n  art: {{picture: art, when: art, {AT}}}", table, a_png=art)) == []
