// The grid of cards or pages, and the enlarged view of one of them.

import { byId, counted, make, setText, sync } from "./dom.js";

// A few fixed sizes, so that a picture that was fetched once can be used again.
const SIZES = [240, 360, 480, 720, 1000, 1400, 2000, 2800];
const PX_PER_MM = { cards: [1.7, 2.2, 2.8, 3.5, 4.4, 5.6, 7.2], pages: [0.9, 1.4, 2, 2.6, 3.3, 4.2, 5.4] };

const grid = byId("grid");
const closer = byId("closer");
let shown = { items: [] };
let enlarged = null;

/** Each continuation card is an item of its own, as it is in print. */
export function cardItems(deck, view) {
  const words = view.find.trim().toLowerCase();
  return deck.cards
    .filter((card) => card.title.toLowerCase().includes(words))
    .flatMap((card) =>
      card.fronts.map((key, part) => {
        const front = { ...measuresOf(deck), id: "front", key };
        const back = { ...front, id: "back", key: card.back };
        return {
          id: `${part} ${card.id}`,
          title: card.title || "Untitled",
          tags: [card.fronts.length > 1 && `${part + 1} of ${card.fronts.length}`, card.copies > 1 && `×${card.copies}`],
          facts: [card.place, card.copies === 1 ? "1 copy" : `${card.copies} copies`],
          faces: { fronts: [front], backs: [back], both: [front, back] }[view.sides] ?? [front],
          large: [front, back],
        };
      }),
    );
}

export function pageItems(pages) {
  return pages.map((page, index) => {
    const faces = [{ ...page, id: "page", bleed: 0, safe: 0 }];
    const facts = [counted(pages.length, "page"), `${Math.round(page.width)} × ${Math.round(page.height)} mm`];
    return { id: `page ${index}`, title: `Page ${index + 1}`, tags: [], facts, faces, large: faces };
  });
}

const measuresOf = ({ width, height, bleed, safe, round }) => ({ width, height, bleed, safe, round });

/** `address(key, pixels)` says where a picture is. */
export function showPictures(kind, items, zoom, address) {
  const scale = PX_PER_MM[kind][zoom] ?? PX_PER_MM[kind][3];
  shown = { items, address };
  grid.className = items[0]?.faces.length > 1 ? `${kind} pairs` : kind;
  const widest = Math.max(0, ...items.slice(0, 200).map((item) => spanOf(item.faces)));
  grid.style.setProperty("--column", `${Math.ceil(widest * scale)}px`);
  sync(grid, items, newFigure, (figure, item) => {
    const [button, caption] = figure.children;
    button.ariaLabel = `Enlarge ${item.title}`;
    showFaces(button, item.faces, scale, item.title);
    setText(caption.firstChild, item.title);
    const tags = item.tags.filter(Boolean).map((id) => ({ id }));
    sync(caption.lastChild, tags, () => make("b"), (tag, { id }) => setText(tag, id));
  });
  if (closer.open) showEnlarged();
}

export function clearPictures() {
  shown = { items: [] };
  grid.replaceChildren();
  closer.close();
}

const spanOf = (faces) => faces.reduce((total, face) => total + face.width + 2 * face.bleed, 0);

function newFigure() {
  const title = make("span");
  title.dir = "auto";
  return make("figure", "", make("button", "faces"), make("figcaption", "", title, make("span", "tags")));
}

function newFace() {
  const image = make("img");
  image.loading = "lazy";
  image.addEventListener("load", () => {
    const face = image.parentElement;
    face.classList.add("loaded");
    if (face.dataset.drawn && face.dataset.drawn !== face.dataset.key && grid.contains(face)) {
      face.firstChild.animate({ outlineColor: ["#5b73f2", "#5b73f2", "transparent"] }, 1400);
    }
    face.dataset.drawn = face.dataset.key;
  });
  image.addEventListener("error", () => delete image.parentElement.dataset.shown);
  return make("span", "face", make("i", "paper"), image, make("i", "trim"), make("i", "safe"));
}

function showFaces(parent, faces, scale, title) {
  sync(parent, faces, newFace, (element, face) => {
    const [width, height] = [face.width + 2 * face.bleed, face.height + 2 * face.bleed];
    const needed = Math.max(width, height) * scale * Math.max(devicePixelRatio, 1.4);
    const source = face.key ? shown.address(face.key, SIZES.find((size) => size >= needed) ?? SIZES.at(-1)) : "";
    const summary = JSON.stringify([face, scale, source, title]);
    if (element.dataset.shown === summary) return;
    Object.assign(element.dataset, { shown: summary, key: face.key ?? "" });
    const inset = (length) => `${(100 * length) / height}% ${(100 * length) / width}%`;
    element.classList.toggle("round", Boolean(face.round));
    element.style.width = `${width * scale}px`;
    element.style.aspectRatio = `${width} / ${height}`;
    element.style.setProperty("--trim", inset(face.bleed));
    element.style.setProperty("--safe", inset(face.bleed + face.safe));
    const image = element.children[1];
    image.alt = face.id === "back" ? `Back of ${title}` : title;
    if (source) image.src = source;
  });
}

function showEnlarged() {
  const { items } = shown;
  const found = items.findIndex((item) => item.id === enlarged.id);
  const index = found < 0 ? Math.min(enlarged.index, items.length - 1) : found;
  const item = items[index];
  if (!item) return closer.close();
  enlarged = { id: item.id, index };
  setText(byId("closer-title"), item.title);
  setText(byId("closer-facts"), [...item.facts, item.tags[0]].filter(Boolean).join(" · "));
  byId("previous").disabled = index === 0;
  byId("next").disabled = index === items.length - 1;
  const [face] = item.large;
  const across = (innerWidth - 80) / spanOf(item.large);
  // A page is read by scrolling, and a card is seen whole.
  const scale = Math.min(across, face.id === "page" ? 5.4 : (innerHeight - 140) / (face.height + 2 * face.bleed));
  showFaces(byId("closer-faces"), item.large, scale, item.title);
}

function turn(by) {
  const item = shown.items[enlarged.index + by];
  if (!item) return;
  enlarged = { id: item.id };
  byId("closer-faces").replaceChildren();
  showEnlarged();
}

grid.addEventListener("click", (event) => {
  const figure = event.target.closest(".faces")?.parentElement;
  if (!figure) return;
  enlarged = { id: figure.dataset.id };
  byId("closer-faces").replaceChildren();
  closer.showModal();
  showEnlarged();
});
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
byId("close").addEventListener("click", () => closer.close());
byId("closer-faces").addEventListener("click", (event) => event.target === event.currentTarget && closer.close());
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && closer.open) turn(by);
});
addEventListener("resize", () => closer.open && showEnlarged());
