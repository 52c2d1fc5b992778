// The design editor: opening and leaving it, and drawing all its parts from the draft.

import { view } from "../address.js";
import { enlargedItem } from "../closer.js";
import { all, around, byId, childrenOf, make, setText, spoken, sync } from "../dom.js";
import { pixelsFor } from "../faces.js";
import { listProblems } from "../problems.js";
import { showBoxList, wireBoxList } from "./box-list.js";
import { command, pressedOnBox } from "./commands.js";
import { Draft } from "./draft.js";
import { grab } from "./dragging.js";
import { clearEasel, focusBox, scaleFor, showEasel } from "./easel.js";
import { clearGallery, showGallery } from "./gallery.js";
import { pick } from "./picker.js";
import { ask } from "./question.js";
import { showRows, wireRows } from "./rows.js";
import { save } from "./saving.js";
import { link, post, Refusal } from "./server.js";
import { clearSettings, showSettings } from "./settings.js";

/** @typedef {import("./types.js").Catalog} Catalog */

const editor = byId("editor");
/** @type {import("../types.js").State | null} */
let state = null;
/** @type {Draft | null} */
let draft = null;
let [isBrowsing, isSaving, notice, lastBox] = [false, false, "", ""];

/** Call with each new state of the preview. @param {import("../types.js").State} now */
export function followGame(now) {
  const before = state;
  state = now;
  if (now.editor) link.token = now.editor.token;
  if (draft && now.editor && !now.lost && (before?.lost || now.reading !== before?.reading)) draft.refresh();
  render();
}

async function open() {
  if (!state?.editor || !state.product || draft) return;
  const [{ copy_command }, product, item] = [state.editor, state.product, enlargedItem()];
  if (copy_command) return offerCopy(copy_command);
  link.game = state.game;
  const catalog = await readCatalog(product.name);
  if (!catalog || draft) return;
  byId("closer", HTMLDialogElement).close();
  /** @param {import("./types.js").Drawn} drawn */
  const pixels = (drawn) =>
    Math.min(pixelsFor((Math.max(drawn.width, drawn.height) + 2 * drawn.bleed) * scaleFor(drawn)), 2000);
  draft = new Draft(product.name, catalog, { render, tell, pixels });
  draft.row = item?.row ?? 0;
  setText(byId("editor-title"), product.title);
  draft.showSide(view.sides === "backs" && "back_design" in catalog.sides ? "back_design" : "design");
  byId("leave").focus();
}

/** Pictures and designs may have come since. What the product's keys said is kept, to tell if they change. @param {Draft} draft */
async function renewCatalog(draft, side = draft.side) {
  draft.catalog = { ...((await readCatalog(draft.product, side)) ?? draft.catalog), sides: draft.catalog.sides };
}

/** @param {string} product */
async function readCatalog(product, side = "design") {
  try {
    return /** @type {Catalog} */ (await post("catalog", { product, side }));
  } catch (failure) {
    if (!(failure instanceof Refusal)) throw failure;
    await ask("That cannot be done yet", [failure.message], { close: "Close" });
    return null;
  }
}

/** @param {string} command */
async function offerCopy(command) {
  const why =
    "A design is kept in a game's folder, and this is a lone file or a bundled game. Make a game of your own from it, and open that with pnp serve:";
  const answer = await ask("First make it your own", [why, make("code", "", command)], {
    close: "Close",
    copy: "Copy the command",
  });
  if (answer === "copy") await navigator.clipboard.writeText(command).catch(() => {});
}

async function leave() {
  commitField();
  // What was typed last may yet be refused.
  if (draft?.history.due) await draft.drawn();
  const refused = draft?.refused ? [`Your last edit was not made. ${draft.refused}`] : [];
  if (draft?.isDirty) {
    const answers = { discard: "Discard changes", stay: "Keep editing", save: "Save and leave" };
    const body = ["If you leave without saving, they are lost.", ...refused];
    const answer = await ask("You have unsaved changes", body, answers);
    if (answer !== "discard" && !(answer === "save" && (await saveNow()))) return;
  } else if (refused.length) {
    if ((await ask("Leave without it?", refused, { leave: "Leave", stay: "Keep editing" })) !== "leave") return;
  }
  if (draft) draft.isOpen = false;
  [draft, isBrowsing, notice] = [null, false, ""];
  render();
  all("[data-edit]")[0].focus();
}

/** What is still being typed counts as an edit. */
function commitField() {
  if (document.activeElement?.matches("#settings :is(input, textarea)"))
    document.activeElement.dispatchEvent(new Event("change"));
}

async function saveNow() {
  if (!draft || isSaving) return false;
  commitField();
  isSaving = true;
  render();
  return save(draft).finally(() => {
    isSaving = false;
    render();
  });
}

/** @param {string} text */
function tell(text) {
  notice = text;
  if (draft && !text) draft.refused = "";
  render();
}

function render() {
  // Under another reader the work is kept, out of sight.
  const isShown = Boolean(draft && state?.as === "gm");
  const isEditable = Boolean(state?.editor && state.product?.takes_design && !state.mechanics.includes(view.mechanic));
  for (const each of all("[data-edit]")) each.hidden = !isEditable || isShown;
  // They keep their layout, and with it the place in the deck.
  for (const part of all("body > aside, #desk")) part.style.visibility = isShown ? "hidden" : "";
  editor.hidden = !isShown;
  if (!draft || !isShown) return clear();
  const { shown, history, failure } = draft;
  const at = isBrowsing || draft.hasNoDesign ? "gallery" : shown ? "bench" : "waiting";
  for (const part of all("[data-at]", editor)) part.hidden = part.dataset.at !== at;
  showSides(draft);
  const isNew = shown && !history.disk[shown.file].base;
  const shared = shown?.shared.length ? ` · also used by ${[...new Set(shown.shared)].join(", ")}` : "";
  setText(
    byId("editor-file"),
    at === "bench" && shown ? `${isNew ? "Will be saved as " : ""}${shown.file}${shared}` : "",
  );
  setText(
    byId("editor-status"),
    isSaving ? "Saving…" : draft.isDirty ? "Unsaved changes" : at === "bench" && !isNew ? "Saved" : "",
  );
  byId("editor-status").className = draft.isDirty ? "dirty" : "";
  editor.ariaBusy = `${draft.isDrawing}`;
  const hasChanged =
    shown && shown.disk.text !== history.disk[shown.file].text && !draft.isDrawing && !isSaving && shown.disk.base;
  const warning =
    hasChanged && draft.isDirty ? `${shown.file} has changed on disk. When you save, you can choose what to keep.` : "";
  setText(byId("editor-notice"), notice || (shown && failure?.message) || warning);
  byId("editor-notice").hidden = !byId("editor-notice").textContent;
  const lost = failure
    ? [{ severity: /** @type {const} */ ("error"), place: "", message: failure.message, hint: "" }]
    : [];
  listProblems(byId("editor-waiting").children[0], failure?.problems.length ? failure.problems : lost);
  if (at === "gallery") showGallery(draft, startFrom);
  else clearGallery();
  if (at === "bench") showBench(draft);
}

/** @param {Draft} draft */
function showSides({ catalog, side }) {
  const sides = Object.keys(catalog.sides).map((id) => ({ id }));
  byId("editor-sides").hidden = sides.length < 2;
  sync(
    byId("editor-sides"),
    sides,
    () => make("button"),
    (button, { id }) => {
      Object.assign(button, { value: id, ariaPressed: `${id === side}` });
      setText(button, spoken(id.replace(/_?design$/, "") || "front"));
    },
  );
}

/** @param {Draft} draft */
function showBench(draft) {
  const { shown, history } = draft;
  const hadFocus = document.activeElement?.matches(".frame");
  // Such a product would not use a copy under the same name.
  const copy =
    shown?.pinned &&
    !draft.chosen[draft.side] &&
    draft.catalog.gallery.find((each) => !each.base && each.title === shown.name);
  if (copy) return draft.startFrom(copy);
  byId("undo", HTMLButtonElement).disabled = !history.at;
  byId("redo", HTMLButtonElement).disabled = history.at === history.steps.length - 1;
  for (const each of childrenOf(byId("panels")))
    each.ariaPressed = `${each.getAttribute("value") === byId("bench").dataset.panel}`;
  showRows(draft);
  listProblems(
    byId("piece-problems"),
    shown?.problems.map((problem) => ({
      ...problem,
      place: [problem.box, problem.place].filter(Boolean).join(" · "),
    })) ?? [],
  );
  showEasel(draft);
  showBoxList(draft);
  showSettings(draft);
  const isAdrift = draft.box !== lastBox && document.activeElement?.matches("body, #add");
  lastBox = draft.box;
  if (hadFocus || isAdrift) focusBox(draft.box);
}

function clear() {
  clearEasel();
  clearGallery();
  clearSettings();
  for (const id of ["box-list", "row", "piece-problems", "editor-notice"]) byId(id).replaceChildren();
  for (const id of state?.as === "gm" ? [] : ["picker", "question"]) byId(id, HTMLDialogElement).close();
}

/** @param {import("./types.js").Start} start */
function startFrom(start) {
  isBrowsing = false;
  draft?.startFrom(start);
}

/** In the middle of the piece. @param {Draft} draft */
async function addBox(draft) {
  const picked = await pick(draft, "", renewCatalog(draft));
  if (!picked || !draft.shown) return;
  const [across, down] = [draft.shown.width / draft.shown.scale, draft.shown.height / draft.shown.scale];
  const [width, height] = picked.size.map((share) => Math.round(share * Math.min(across, down, 120)) || 1);
  const at = [(across - width) / 2, (down - height) / 2, width, height].map((mm) => `${Number(mm.toFixed(2))}`);
  const [first, ...rest] = Object.entries(picked.values);
  draft.edit({ do: "add", box: picked.name, values: Object.fromEntries([first, ["at", at], ...rest]) });
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  if (!draft || editor.hidden || document.querySelector("dialog[open]")) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
  const [isTyping, isOnBox] = [
    around(event, "input:not([type=checkbox]), textarea"),
    around(event, ".frame, #box-list, body:not(:focus-within)"),
  ];
  if (key === "Ctrl+s") saveNow();
  else if (key === "escape" && isBrowsing) {
    isBrowsing = false;
    render();
  } else if (key === "escape" && around(event, "#settings")) focusBox(draft.box);
  else if (isTyping) return;
  else if (key === "Ctrl+z" || key === "Ctrl+y") draft.travel(key === "Ctrl+y" || event.shiftKey ? 1 : -1);
  else if (key === "pagedown" || key === "pageup") draft.turnTo(draft.row + (key === "pageup" ? -1 : 1));
  else if (key === "escape") draft.select("");
  else if (key === "enter" && isOnBox && draft.selected) {
    byId("bench").dataset.panel = "settings";
    render();
    all("#fields :is(input, textarea, select)")[0]?.focus();
  } else if (!isOnBox || !pressedOnBox(draft, event)) return;
  event.preventDefault();
}

/**
 * @template {keyof HTMLElementEventMap} Type
 * @param {string} id @param {Type} type @param {(draft: Draft, event: HTMLElementEventMap[Type]) => unknown} act
 */
function on(id, type, act) {
  byId(id).addEventListener(type, (event) => draft && act(draft, event));
}

/** @param {Event} event */
const valueAt = (event) => around(event, "button")?.getAttribute("value") ?? "";

/** @param {string} name */
function take(name) {
  draft?.select(name);
  focusBox(name);
}

for (const each of all("[data-edit]")) each.addEventListener("click", open);
on("leave", "click", () => {
  if (!isBrowsing) return leave();
  isBrowsing = false;
  return render();
});
on("save", "click", saveNow);
on("undo", "click", (draft) => draft.travel(-1));
on("redo", "click", (draft) => draft.travel(1));
on("add", "click", addBox);
on("restart", "click", async (draft) => {
  await renewCatalog(draft);
  isBrowsing = true;
  render();
});
on("editor-sides", "click", async (draft, event) => {
  const side = valueAt(event);
  if (!side) return;
  await renewCatalog(draft, side);
  isBrowsing = false;
  draft.showSide(side);
});
on("panels", "click", (_, event) => {
  byId("bench").dataset.panel = valueAt(event) || "boxes";
  render();
});
on("box-tools", "click", (draft, event) => command(draft, valueAt(event)));
on("box-name", "change", (draft) => {
  const name = byId("box-name", HTMLInputElement).value.trim();
  const [last] = draft.history.steps[draft.history.at].edits;
  const isAsked = draft.history.due && last?.do === "rename" && last.name === name;
  if (draft.box && name !== draft.box && !isAsked) draft.edit({ do: "rename", box: draft.box, name });
});
on("mat", "pointerdown", (draft, event) => {
  commitField();
  grab(draft, event);
});
on("frames-of-boxes", "focusin", (draft, event) => {
  const name = around(event, ".frame")?.dataset.id ?? "";
  if (name !== draft.box) draft.select(name);
});
on("piece-problems", "click", (draft, event) =>
  take(draft.shown?.problems[Number(around(event, "li")?.dataset.id)]?.box ?? ""),
);
on("editor-notice", "click", () => tell(""));
on("grid-step", "input", render);
on("magnify", "input", (draft) => draft.turnTo(draft.row));
wireRows(() => draft);
wireBoxList(() => draft, take);
new ResizeObserver(() => draft && !editor.hidden && showEasel(draft)).observe(byId("mat"), { box: "border-box" });
addEventListener("keydown", pressed);
addEventListener("beforeunload", (event) => {
  commitField();
  if (draft?.isDirty) event.preventDefault();
});
