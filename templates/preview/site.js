// The SRD or the site, in a sandboxed frame. A new build is loaded behind the old, at the same page and place.

import { byId, make } from "./dom.js";

const frames = byId("frames");
let current = null;

export function showSite(site) {
  if (current?.root === site.root) return;
  const home = site.home.split("/").map(encodeURIComponent).join("/");
  current = { page: home, top: 0, ...current, root: site.root, home };
  load();
}

export function clearSite() {
  current = null;
  frames.replaceChildren();
}

function load() {
  const frame = make("iframe");
  frame.title = "The game's pages";
  frame.sandbox = "allow-scripts allow-forms allow-downloads";
  frame.src = current.root + current.page;
  const mine = Object.assign(current, { frame, placed: false });
  frame.addEventListener("load", async () => {
    if (mine.placed) return;
    const exists = await fetch(frame.src, { method: "HEAD" }).then((reply) => reply.ok, () => true);
    if (current !== mine || mine.frame !== frame) return;
    if (exists || mine.page === mine.home) return setTimeout(() => reveal(frame), 300);
    Object.assign(mine, { page: mine.home, top: 0 });
    load();
  }, { once: true });
  frames.append(frame);
}

function reveal(frame) {
  if (current?.frame === frame) for (const other of [...frames.children]) if (other !== frame) other.remove();
}

addEventListener("message", ({ source, data }) => {
  if (!current || source !== current.frame.contentWindow) return;
  if (/^https?:\/\//.test(data?.link)) {
    open(data.link, "_blank", "noopener");
  } else if (!current.placed) {
    if (!data?.loaded) return;
    current.placed = true;
    source.postMessage({ top: current.top }, "*");
  } else if (String(data?.page).startsWith(current.root)) {
    Object.assign(current, { page: data.page.slice(current.root.length), top: Number(data.top) || 0 });
    reveal(current.frame);
  }
});
