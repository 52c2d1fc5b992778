"""The answers to the editor's requests, for one game."""

import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import replace

from pnp.files import Folder
from pnp.press.jobs import Laid
from pnp.press.sizes import Size
from pnp.preview.editor import catalog, saving, yaml_text
from pnp.preview.editor.edits import DesignText, edited
from pnp.preview.editor.merging import merged
from pnp.preview.editor.outline import boxes_of
from pnp.preview.editor.poses import Planned, design_keys, planned
from pnp.preview.editor.proofs import Proof, Sitting, at_their_boxes, drawer_for, longest, proofs, title_of
from pnp.preview.editor.requests import DraftRequest, Save
from pnp.preview.editor.unsaved import file_for, on_disk
from pnp.preview.errands import Errands
from pnp.preview.guides import guides_of
from pnp.preview.parts import face_picture
from pnp.preview.reading import CurrentGame
from pnp.preview.state import problem_json
from pnp.problems import PnpError, error
from pnp.products.designs import bundled
from pnp.products.designs.draw import Pose
from pnp.products.designs.faults import BoxProblem
from pnp.render.edition import Edition

Answer = Mapping[str, object]
_PICTURES_KEPT = 24
# A survey of the rows comes in parts, and breaks off for an edit.
_SURVEY_SECONDS, _SURVEYED_AT_ONCE = 0.3, 2


class Editor:
    def __init__(self, reading: CurrentGame, errands: Errands) -> None:
        self._reading, self._errands = reading, errands
        self._pictures: OrderedDict[str, Laid] = OrderedDict()
        self._lock = threading.Lock()
        self._planned: tuple[Edition, object, Planned] | None = None
        self.copy_command = saving.copy_command(reading.source, reading.options)

    def answer(self, action: str, body: bytes) -> Answer:
        """Raises `PnpError` for what cannot be done, and `ValidationError` for a request that makes no sense."""
        if self.copy_command:
            raise error("only a game in a folder of your own can be edited", hint=self.copy_command)
        if action == "save":
            wanted = Save.model_validate_json(body)
            try:
                return self._with_game(lambda edition: saving.save(edition.whole, wanted))
            finally:
                self._reading.forget()
        actions = {
            "catalog": self._catalog,
            "draw": self._draw,
            "survey": self._survey,
            "longest": self._longest,
            "sketch": self._sketch,
            "merge": self._merge,
        }
        if action not in actions:
            raise error(f'the editor cannot "{action}"')
        draft = DraftRequest.model_validate_json(body)

        def work(edition: Edition) -> Answer:
            if draft.side not in design_keys(edition.whole, draft.product):
                raise error(f'the game has no product "{draft.product}" that takes such a design')
            return actions[action](edition, draft)

        return self._with_game(work)

    def picture(self, key: str, pixels: int) -> bytes | None:
        """The right way up, even if it is turned on the sheet."""
        with self._lock:
            laid = self._pictures.get(key)
        return face_picture(laid.faces[0], laid.blobs, pixels, upright=True) if laid else None

    def _with_game(self, work: Callable[[Edition], Answer]) -> Answer:
        return self._errands.ask(lambda: self._reading.run(work))

    def _catalog(self, edition: Edition, draft: DraftRequest) -> Answer:
        game = edition.whole
        gallery = catalog.gallery_of(game, draft.product, draft.side)
        return catalog.catalog_of(game, draft.product) | {"gallery": gallery, "sides": design_keys(game, draft.product)}

    def _poses(self, edition: Edition, draft: DraftRequest) -> list[Pose]:
        """Planning a whole deck is slow, so it is done once for each reading of the game."""
        key = (draft.product, draft.chosen)
        if self._planned is None or self._planned[0] is not edition or self._planned[1] != key:
            self._planned = (edition, key, planned(edition, draft.product, draft.chosen, draft.texts))
        found = self._planned[2]
        if not found.sides.get(draft.side, []) and (
            errors := [each for each in found.problems if each.severity == "error"]
        ):
            self._planned = None
            raise PnpError(errors)
        return found.sides.get(draft.side, [])

    def _source(self, edition: Edition, draft: DraftRequest, file: str, name: str = "") -> DesignText:
        folder = Folder(edition.whole.folder.root)
        text = draft.texts[file] if file in draft.texts else on_disk(folder, file, name).text
        return DesignText(folder, file, text, draft.texts)

    def _draw(self, edition: Edition, draft: DraftRequest) -> Answer:
        """Make the edits, and draw one row. With no design to draw, the answer has no rows."""
        poses, folder = self._poses(edition, draft), Folder(edition.whole.folder.root)
        if not poses:
            return {"rows": []}
        row = min(draft.row, len(poses) - 1)
        pose = poses[row]
        name = pose.design.name.removeprefix(bundled.PREFIX)
        source = self._source(edition, draft, file_for(folder, name), name)
        size = Size(*pose.job.canvas)
        changed, made = source if draft.file in ("", source.file) else self._source(edition, draft, draft.file), ""
        for edit in draft.edits:
            changed, new = edited(changed, edit, changed.design.scale_on(size))
            made = new or made
        source = changed if changed.file == source.file else source
        design, scale = source.design, source.design.scale_on(size)
        [proof] = proofs([(pose, design)])
        mistakes = [BoxProblem(design.box_at(each.position), each) for each in source.loaded[1].problems]
        job, problems = proof.job, mistakes + at_their_boxes(proof.problems, pose, design)
        return {
            "rows": list(map(title_of, poses)),
            "row": row,
            "name": name,
            "pinned": name != pose.design.name,
            "shared": catalog.named_elsewhere(edition.whole, draft.product, draft.side).get(name, []),
            "file": source.file,
            "disk": on_disk(folder, source.file, name)._asdict(),
            "edited": changed.text,
            "made": made,
            "scale": scale,
            "values": list(design.values),
            "boxes": boxes_of(source, job, next(iter(proof.laid.faces), None), scale),
            "problems": [{**problem_json(problem), "box": box} for box, problem in problems],
            **self._shown(proof),
        }

    def _merge(self, edition: Edition, draft: DraftRequest) -> Answer:
        """The edits as they can be made on the new text of `draft.file`, which is among the `texts`."""
        theirs, poses = self._source(edition, draft, draft.file), self._poses(edition, draft)
        scale = theirs.design.scale_on(Size(*poses[0].job.canvas)) if poses else 1
        edits, notes = merged(theirs.having(draft.was), theirs, draft.edits, scale)
        return {"edits": [edit.model_dump(mode="json") for edit in edits], "notes": notes}

    def _sittings(self, edition: Edition, draft: DraftRequest) -> list[Sitting]:
        """Every row, with its design as it is now."""
        poses, folder = self._poses(edition, draft), Folder(edition.whole.folder.root)
        names = {pose.design.name: pose.design.name.removeprefix(bundled.PREFIX) for pose in poses}
        sources = {typed: self._source(edition, draft, file_for(folder, name), name) for typed, name in names.items()}
        if not poses:
            raise error("this product has no design")
        return [(pose, sources[pose.design.name].design) for pose in poses]

    def _survey(self, edition: Edition, draft: DraftRequest) -> Answer:
        """How grave the worst problem is on each of some rows, from `draft.row` on."""
        sittings, worst = self._sittings(edition, draft), []
        drawer, until = drawer_for(sittings), time.monotonic() + _SURVEY_SECONDS
        for start in range(draft.row, len(sittings), _SURVEYED_AT_ONCE):
            for proof in proofs(sittings[start : start + _SURVEYED_AT_ONCE], drawer):
                severities = {each.problem.severity for each in proof.problems}
                worst.append(next((each for each in ("error", "warning") if each in severities), ""))
            if time.monotonic() > until or self._errands.are_waiting:
                break
        return {"worst": worst}

    def _longest(self, edition: Edition, draft: DraftRequest) -> Answer:
        return {"row": longest(self._sittings(edition, draft), draft.box)}

    def _sketch(self, edition: Edition, draft: DraftRequest) -> Answer:
        """A small picture to choose by: of one row in the `chosen` design, or of the picture in `draft.file`."""
        if draft.file:
            box = yaml_text.written({"picture": draft.file, "at": ["0", "0", "100%", "100%"], "fit": "whole"})
            source = DesignText(edition.whole.folder, "designs/sketch.yaml", f"boxes: {{art: {box}}}", {})
            poses = self._poses(edition, draft)[:1]
            canvases = [replace(pose.canvas, width=40, height=40, bleed=0, orientation="") for pose in poses]
            sittings = [(replace(poses[0], canvas=canvas), source.design) for canvas in canvases]
        else:
            poses = planned(edition, draft.product, draft.chosen, draft.texts, draft.row).sides.get(draft.side, [])
            sittings = [(pose, pose.design) for pose in poses[:1]]
        if not sittings:
            raise error("it cannot be drawn")
        [proof] = proofs(sittings)
        if any(each.problem.severity == "error" and each.problem.position.file in draft.texts for each in proof.values):
            # It asks for what only another kind of piece has.
            return {"unsuited": True}
        return self._shown(proof)

    def _shown(self, proof: Proof) -> dict[str, object]:
        key, job, (width, height) = secrets.token_hex(12), proof.job, proof.job.canvas
        if proof.laid.faces:
            with self._lock:
                self._pictures[key] = proof.laid
                if len(self._pictures) > _PICTURES_KEPT:
                    self._pictures.popitem(last=False)
        guides = guides_of(job.outline, width, height, job.safe, job.bleed)
        return {"key": key, "width": width, "height": height, "bleed": job.bleed, "safe": job.safe, "guides": guides}
