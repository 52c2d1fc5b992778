// A game's text is only ever set as text, never as HTML.

export const byId = (id) => document.getElementById(id);

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const counted = (count, thing) => `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** Give `parent` one child for each item. Those that stay are not moved, which keeps the scroll position and focus. */
export function sync(parent, items, create, update) {
  const old = new Map([...parent.children].map((child) => [child.dataset.id, child]));
  const wanted = new Set(items.map((item) => item.id));
  // A card whose title was edited takes over the element at its place, so its old picture stays until the new has come.
  const spare = [...parent.children].map((child) => (wanted.has(child.dataset.id) ? null : child));
  const elements = items.map((item, index) => old.get(item.id) ?? spare[index] ?? create(item));
  const kept = new Set(elements);
  for (const child of spare) if (child && !kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  elements.forEach((element, index) => {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
    if (element.dataset.id !== items[index].id) element.dataset.id = items[index].id;
    update(element, items[index]);
  });
}

export function fillSelect(select, choices, chosen) {
  sync(select, choices, () => make("option"), (option, choice) => {
    option.value = choice.id;
    setText(option, choice.label);
  });
  select.value = chosen;
}
