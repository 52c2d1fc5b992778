// One sitting at the editor: what is shown and chosen, and keeping the picture up with the edits.

import { History } from "./history.js";
import { post, proofAddress, Refusal } from "./server.js";

/**
 * @typedef {import("./types.js").Drawn} Drawn
 * @typedef {import("./types.js").Edit} Edit
 * @typedef {import("./types.js").Side} Side
 * @typedef {import("./history.js").Step} Step
 */

const [FEW_ROWS, SURVEY_AFTER_MS] = [12, 700];

export class Draft {
  history = new History();
  /** @type {Side} */
  side = "design";
  row = 0;
  /** The name of the box in hand. */
  box = "";
  /** Designs to use in place of the product's own. @type {Record<Side, import("./types.js").Start>} */
  chosen = {};
  /** What is on screen, with its picture's address and the edits that are in it. @type {(Drawn & {source: string, edits: Edit[]}) | null} */
  shown = null;
  /** Why nothing new can be drawn. @type {Refusal | null} */
  failure = null;
  /** Why an edit was not made, until the next one or until the notice is dismissed. */
  refused = "";
  /** The worst problem on each row that has been checked: "error", "warning" or "". @type {string[]} */
  survey = [];
  hasNoDesign = false;
  isOpen = true;
  #isDue = true;
  #drawnAt = 0;
  /** @type {Promise<void> | null} */
  #drawing = null;
  /** @type {Promise<void> | null} */
  #surveying = null;

  /**
   * @param {string} product
   * @param {import("./types.js").Catalog} catalog
   * @param {{render: () => void, tell: (notice: string) => void, pixels: (drawn: Drawn) => number}} page
   */
  constructor(product, catalog, page) {
    this.product = product;
    this.catalog = catalog;
    this.page = page;
  }

  get selected() {
    return this.shown?.boxes.find((box) => box.name === this.box);
  }

  get isDirty() {
    return Boolean(this.history.due || Object.keys(this.history.changed).length || Object.keys(this.chosen).length);
  }

  /** The files to save: those that were edited, and the copies that the product is to use. */
  get unsaved() {
    const { texts, changed, disk } = this.history;
    const copies = Object.values(this.chosen).filter(({ file }) => !disk[file].base);
    return { ...Object.fromEntries(copies.map(({ file }) => [file, texts[file]])), ...changed };
  }

  request() {
    const chosen = Object.fromEntries(Object.entries(this.chosen).map(([side, { name }]) => [side, name]));
    return { product: this.product, side: this.side, row: this.row, texts: this.unsaved, chosen };
  }

  /** @param {string} name */
  select(name) {
    this.box = name;
    this.page.render();
  }

  /** One step to undo. @param {...Edit} edits */
  edit(...edits) {
    const step = this.history.add(this.shown?.file ?? "", edits);
    this.page.tell("");
    this.refresh();
    return step;
  }

  /** Change a step that is still being made, such as a drag. With no edits, it never happened. @param {Step} step @param {Edit[]} edits */
  amend(step, edits) {
    Object.assign(step, { edits, texts: null });
    if (!edits.length) this.history.drop(step);
    this.refresh();
  }

  /** Undo, or redo. @param {-1 | 1} by */
  travel(by) {
    if (!this.history.steps[this.history.at + by]) return;
    this.history.at += by;
    this.refresh();
  }

  /** @param {number} row */
  turnTo(row) {
    const count = this.shown?.rows.length ?? 1;
    this.row = ((row % count) + count) % count;
    this.#redraw();
  }

  /** @param {import("./types.js").Start} start */
  startFrom(start) {
    this.history.read(start.file, start);
    if (start.name === this.catalog.sides[this.side] && start.base) delete this.chosen[this.side];
    else this.chosen[this.side] = start;
    this.showSide(this.side);
  }

  /** @param {Side} side */
  showSide(side) {
    Object.assign(this, { side, shown: null, box: "", hasNoDesign: false, failure: null });
    this.refresh();
  }

  /** After a change that may alter every row. */
  refresh() {
    this.survey = [];
    this.#redraw();
  }

  /** Once every edit so far is in the texts and on screen, or has failed. */
  async drawn() {
    while (this.#drawing) await this.#drawing;
  }

  async surveyed() {
    while (this.#drawing ?? this.#surveying) await (this.#drawing ?? this.#surveying);
  }

  #redraw() {
    this.#isDue = true;
    this.#drawing ??= this.#drawAll().finally(() => {
      this.#drawing = null;
      this.#drawnAt = this.shown && this.shown.rows.length > FEW_ROWS ? performance.now() : 0;
      this.#surveying ??= this.#surveyAll().finally(() => {
        this.#surveying = null;
      });
      this.page.render();
    });
    this.page.render();
  }

  get isDrawing() {
    return Boolean(this.#drawing);
  }

  async #drawAll() {
    while (this.#isDue && this.isOpen) {
      this.#isDue = false;
      const step = this.history.due;
      try {
        await this.#draw(step);
        this.failure = null;
      } catch (failure) {
        if (!(failure instanceof Refusal)) throw failure;
        if (step && failure.problems.length) {
          this.history.drop(step);
          this.refused = failure.message;
          this.page.tell(failure.message);
          this.#isDue = true;
        } else this.failure = failure;
      }
      this.#isDue ||= Boolean(this.history.due && !this.failure);
      this.page.render();
    }
  }

  /** @param {Step | undefined} step */
  async #draw(step) {
    const { history, side } = this;
    const [request, edits] = [this.request(), step?.edits ?? []];
    const made = new Map(history.steps.map(({ file }) => [file, history.upTo(file, step)]));
    const drawn = /** @type {Drawn} */ (await post("draw", { ...request, edits, file: step?.file ?? "" }));
    if (!drawn.rows.length) {
      if (step) history.drop(step);
      if (side === this.side) Object.assign(this, { hasNoDesign: true, shown: null });
      return;
    }
    // An undo may have left unsaved work since the request was sent.
    if (!(drawn.file in request.texts || drawn.file in this.unsaved)) history.read(drawn.file, drawn.disk);
    if (step?.edits === edits) history.settle(step, drawn.edited);
    // While more edits wait, a picture of this one would only hold them up.
    if (step?.texts && history.due && !drawn.made) return;
    const image = Object.assign(new Image(), { src: proofAddress(drawn.key, this.page.pixels(drawn)) });
    await image.decode().catch(() => {});
    if (side !== this.side) return;
    this.shown = { ...drawn, source: image.src, edits: made.get(drawn.file) ?? [] };
    if (request.row === this.row) this.row = drawn.row;
    this.box = drawn.made || this.box;
  }

  /** A few rows at a time, and only while no edit waits. */
  async #surveyAll() {
    // One edit soon follows another, and would start it all again.
    while (performance.now() < this.#drawnAt + SURVEY_AFTER_MS) await new Promise((go) => setTimeout(go, 100));
    while (this.isOpen && !this.#drawing && !this.failure && this.survey.length < (this.shown?.rows.length ?? 0)) {
      const { survey } = this;
      const answer = await post("survey", { ...this.request(), row: survey.length }).catch(() => null);
      const rows = /** @type {{worst: string[]} | null} */ (answer)?.worst;
      if (!rows?.length) return;
      survey.push(...rows);
      if (rows.some(Boolean) || survey.length >= (this.shown?.rows.length ?? 0)) this.page.render();
    }
  }
}
