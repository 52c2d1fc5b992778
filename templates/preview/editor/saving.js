// Saving, and what to do when a file has changed meanwhile or the save fails.

import { make } from "../dom.js";
import { ask } from "./question.js";
import { post, Refusal } from "./server.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./types.js").Side} Side
 * @typedef {import("./types.js").OnDisk & {file: string, side?: Side, was: string, mistake?: string}} Conflict With a `side`, it is the product's key.
 */

/** Whether all is saved. @param {Draft} draft @returns {Promise<boolean>} */
export async function save(draft) {
  const { history, catalog } = draft;
  if (draft.failure) draft.refresh();
  await draft.drawn();
  const [texts, chosen, step] = [draft.unsaved, { ...draft.chosen }, history.steps[history.at]];
  const { file = "", disk } = draft.shown ?? {};
  if (disk && !history.disk[file].base) texts[file] ??= history.texts[file];
  const files = Object.fromEntries(
    Object.entries(texts).map(([file, text]) => [file, { text, base: history.disk[file].base }]),
  );
  const sides = Object.keys(chosen);
  const keys = Object.fromEntries(sides.map((side) => [side, { name: chosen[side].name, was: catalog.sides[side] }]));
  try {
    if (history.due && draft.failure) throw draft.failure;
    const answer = /** @type {{bases: Record<string, string>, conflicts?: Conflict[]}} */ (
      await post("save", { product: draft.product, files, keys })
    );
    if (answer.conflicts) return (await settle(draft, answer.conflicts[0])) && save(draft);
    for (const [file, base] of Object.entries(answer.bases)) history.disk[file] = { text: texts[file], base, step };
    for (const side of sides) {
      catalog.sides[side] = chosen[side].name;
      if (draft.chosen[side] === chosen[side]) delete draft.chosen[side];
    }
    draft.refresh();
    return true;
  } catch (failure) {
    if (!(failure instanceof Refusal)) throw failure;
    const body = [
      failure.message,
      "Your work is still here. Mend that and save again.",
      ...Object.entries(texts).map(download),
    ];
    await ask("Not saved", body, { back: "Back to the editor" });
    return false;
  }
}

/** @param {[string, string]} file */
function download([name, text]) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/yaml" }));
  return Object.assign(make("a", "", `Download ${name}`), { href, download: name.replace(/^.*\//, "") });
}

/** Whether to save again now. @param {Draft} draft @param {Conflict} conflict */
async function settle(draft, { file, text, base, side, was, mistake }) {
  const { history } = draft;
  const title = `${file} has changed on disk`;
  if (side) {
    const body = [`The product now has ${was ? `the design “${was}”` : "no design"}. Nothing has been saved.`];
    if ((await ask(title, body, { mine: "Use my design instead", cancel: "Cancel" })) !== "mine") return false;
    draft.catalog.sides[side] = was;
    return true;
  }
  const isUsable = base && !mistake;
  const both = isUsable ? await merge(draft, file, text) : null;
  /** @type {(string | HTMLElement)[]} */
  const body = [
    `It was ${base ? "changed" : "removed"} by something else while you were editing. Nothing has been overwritten.`,
  ];
  if (base && mistake) body.push(mistake, "To keep what is in the file, cancel, mend that, and save again.");
  if (both) body.push("Keep both makes your edits again on the new file, for you to look over and save.");
  if (both?.notes.length) body.push(make("ul", "", ...both.notes.map((note) => make("li", "", note))));
  const answers = {
    cancel: "Cancel",
    ...(isUsable ? { theirs: "Use the file on disk" } : {}),
    mine: "Overwrite it with mine",
  };
  const answer = await ask(title, body, both ? { ...answers, both: "Keep both" } : answers);
  if (!["theirs", "mine", "both"].includes(answer)) return false;
  if (answer === "mine") {
    history.disk[file] = { ...history.disk[file], text, base };
    return true;
  }
  // As steps of their own, so that Undo brings back the work as it was.
  history.disk[file] = { text, base, step: history.add(file, [{ do: "rewrite", text }]) };
  if (answer === "both") history.add(file, both?.edits ?? []);
  draft.refresh();
  return false;
}

/** The edits that can be made on a file's new text, and what to know first. @param {Draft} draft @param {string} file @param {string} text */
async function merge(draft, file, text) {
  const [mine, request] = [draft.history.editsOf(file), draft.request()];
  if (!mine) return null;
  const asked = { ...request, ...mine, file, texts: { ...request.texts, [file]: text } };
  return /** @type {{edits: import("./types.js").Edit[], notes: string[]} | null} */ (
    await post("merge", asked).catch(() => null)
  );
}
