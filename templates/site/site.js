"use strict";
document.documentElement.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
  const make = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };

  // The contents, as a drawer on a narrow screen.
  const menu = document.querySelector(".menu");
  const contents = document.querySelector(".contents");
  const showMenu = (open) => {
    document.body.classList.toggle("menu-open", open);
    menu?.setAttribute("aria-expanded", open);
  };
  menu?.addEventListener("click", () => {
    showMenu(!document.body.classList.contains("menu-open"));
    if (menu.getAttribute("aria-expanded") === "true") contents?.querySelector("a")?.focus({ preventScroll: true });
  });
  contents?.addEventListener("click", (event) => event.target.closest("a") && showMenu(false));

  // Mark the section that is being read.
  const sections = [...document.querySelectorAll('.rules .contents a[href^="#"]')];
  const markSection = () => {
    const top = (link) => document.getElementById(link.getAttribute("href").slice(1))?.getBoundingClientRect().top;
    const current = sections.filter((link) => top(link) < innerHeight / 3).pop();
    for (const link of sections) link.classList.toggle("here", link === current);
  };
  addEventListener("scroll", markSection, { passive: true });
  markSection();

  // A table that is wider than the page scrolls, and so must be reachable by keyboard.
  for (const table of document.querySelectorAll("div.table")) {
    if (table.scrollWidth > table.clientWidth) table.tabIndex = 0;
  }

  const form = document.querySelector(".search");
  if (!form) return;
  const input = form.querySelector("input");
  const results = form.querySelector(".results");
  const MOST = 20;
  let index, loading;

  // One character for each, so that a place in the folded text is the same place in the real one.
  const fold = (text) =>
    text.replace(/[^\0-\x7f]/g, (c) => ({ "’": "'", "‘": "'", "“": '"', "”": '"', "−": "-" })[c] ??
      (/[\uac00-\ud7af]/.test(c) ? c : c.normalize("NFD")[0])).toLowerCase();

  const load = () => (loading ??= new Promise((resolve) => {
    const script = make("script");
    script.src = "search.js";
    script.onload = () => {
      index = window.pnpSections.map(([address, page, heading, text]) =>
        ({ address, page, heading, text, foldedHeading: fold(heading), foldedText: fold(text) }));
      resolve();
    };
    document.head.append(script);
  }));

  const marked = (text, words) => {
    const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
    const parts = [];
    let done = 0;
    for (const match of fold(text).matchAll(pattern)) {
      parts.push(text.slice(done, match.index), make("mark", text.substr(match.index, match[0].length)));
      done = match.index + match[0].length;
    }
    return [...parts, text.slice(done)];
  };

  const score = (section, words, phrase) => {
    let total = section.foldedHeading === phrase ? 50 : words[1] && section.foldedText.includes(phrase) ? 15 : 0;
    for (const word of words) {
      const inText = Math.min(section.foldedText.split(word).length - 1, 5);
      if (!inText && !section.foldedHeading.includes(word)) return 0;
      total += inText + (section.foldedHeading.includes(word) ? 10 : 0);
    }
    return total;
  };

  const excerpt = (section, words) => {
    const at = Math.max(0, words.map((word) => section.foldedText.indexOf(word)).find((place) => place >= 0) ?? 0);
    const start = at < 50 ? 0 : Math.max(section.text.lastIndexOf(" ", at - 40) + 1, at - 60);
    return (start ? "… " : "") + section.text.substr(start, 140) + (section.text.length > start + 140 ? "…" : "");
  };

  const search = async () => {
    await load();
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    results.hidden = !words.length;
    if (!words.length) return;
    const found = index
      .map((section) => [score(section, words, words.join(" ")), section])
      .filter(([points]) => points)
      .sort((a, b) => b[0] - a[0]);
    const links = found.slice(0, MOST).map(([, section]) => {
      const link = make("a", make("b", ...marked(section.heading, words)));
      if (section.page !== section.heading) link.append(make("small", section.page));
      link.append(make("span", ...marked(excerpt(section, words), words)));
      link.href = section.address;
      return link;
    });
    const count = found.length > MOST ? `The best ${MOST} of ${found.length} results` :
      `${found.length || "No"} result${found.length === 1 ? "" : "s"}`;
    results.replaceChildren(make("p", count), ...links);
  };

  input.addEventListener("focus", search);
  input.addEventListener("input", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    if (!results.hidden) results.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...results.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  });
  document.addEventListener("click", (event) => {
    if (!form.contains(event.target) || event.target.closest("a")) results.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      results.hidden = true;
      showMenu(false);
    } else if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
});
