// The unsaved work: each step's edits, and the texts that the server made of them.

/**
 * @typedef {import("./types.js").Edit} Edit
 * @typedef {import("./types.js").OnDisk} OnDisk
 * @typedef {Record<string, string>} Texts By file.
 * @typedef {{file: string, edits: Edit[], texts: Texts | null}} Step `texts` is null until the server has answered.
 */

export class History {
  /** @type {Step[]} */
  steps = [{ file: "", edits: [], texts: {} }];
  at = 0;
  /** Each file as it was last read or saved, and the step at which that was. @type {Record<string, OnDisk & {step: Step}>} */
  disk = {};
  /** Each file before the first step. @type {Texts} */
  #first = {};

  /** @param {string} file @param {Edit[]} edits */
  add(file, edits) {
    /** @type {Step} */
    const step = { file, edits, texts: null };
    this.steps.splice(++this.at, Infinity, step);
    return step;
  }

  /** The steps after it were worked out from it, so they are due again. @param {Step} step */
  drop(step) {
    const index = this.steps.indexOf(step);
    if (index < 1) return;
    this.steps.splice(index, 1);
    for (const later of this.steps.slice(index)) later.texts = null;
    if (this.at >= index) this.at--;
  }

  /** The first step that the server has still to work out. */
  get due() {
    return this.steps.slice(0, this.at + 1).find((step) => !step.texts);
  }

  /** Every file that has been shown, as of the last step that is worked out. */
  get texts() {
    return { ...this.#first, ...this.steps.slice(0, this.at + 1).findLast((step) => step.texts)?.texts };
  }

  /** The files that differ from the disk. */
  get changed() {
    return Object.fromEntries(Object.entries(this.texts).filter(([file, text]) => text !== this.disk[file].text));
  }

  /** @param {Step} step @param {string} text */
  settle(step, text) {
    step.texts = { ...this.steps[this.steps.indexOf(step) - 1]?.texts, [step.file]: text };
  }

  /** Take a file as it is on the disk. Steps that were made on an older text of it cannot be undone. @param {string} file @param {OnDisk} found */
  read(file, found) {
    const known = this.disk[file];
    if (known?.text === found.text) {
      known.base = found.base;
      return;
    }
    if (known) {
      const last = this.steps.slice(0, this.at + 1).findLastIndex((step) => step.texts);
      const { [file]: _, ...others } = this.steps[last].texts ?? {};
      this.steps = [{ file: "", edits: [], texts: others }, ...this.steps.slice(last + 1, this.at + 1)];
      this.at = this.steps.length - 1;
    }
    this.#first[file] = found.text;
    this.disk[file] = { ...found, step: this.steps[0] };
  }

  /** The disk's text of a file as it `was`, and the edits made on it since, unless some were undone past it. @param {string} file */
  editsOf(file) {
    const from = this.steps.indexOf(this.disk[file].step);
    if (from < 0 || from > this.at) return null;
    const edits = this.steps.slice(from + 1, this.at + 1).flatMap((step) => (step.file === file ? step.edits : []));
    return { was: this.steps[from].texts?.[file] ?? this.#first[file], edits };
  }

  /** The edits to a file up to a step. @param {string} file */
  upTo(file, last = this.steps[this.at]) {
    return this.steps.slice(0, this.steps.indexOf(last) + 1).flatMap((step) => (step.file === file ? step.edits : []));
  }
}
