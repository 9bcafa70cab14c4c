// Pictures and thumbnails. They come as data and are drawn on a canvas, as the policy allows no
// image from a string.

import { get, quietly } from "./api.js";
import { h } from "./dom.js";

const SIZE = 128;
const MOST_KEPT = 300;

const kept = new Map(); // a file's path and size -> its bitmap, or null if it is no picture
const due = new WeakMap(); // an empty canvas -> what fills it
let queue = Promise.resolve(); // one at a time, so that a request never waits behind them

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    queue = queue.then(due.get(target)).catch(quietly);
  }
});

const decode = (image) =>
  createImageBitmap(new Blob([Uint8Array.from(atob(image), (letter) => letter.charCodeAt(0))]));

function paint(canvas, bitmap) {
  if (!bitmap) return canvas.classList.add("absent");
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  canvas.classList.add("painted");
}

export function picture(image, alt) {
  const canvas = h("canvas.picture", { role: "img", "aria-label": alt, width: 0, height: 0 });
  decode(image).then((bitmap) => paint(canvas, bitmap));
  return canvas;
}

/** It is fetched once it is on the screen. */
export function thumbnail(path, bytes) {
  const canvas = h("canvas.thumbnail", { "aria-hidden": true, width: 1, height: 1 });
  const key = `${bytes} ${path}`;
  due.set(canvas, async () => {
    if (!canvas.isConnected) return;
    if (!kept.has(key)) {
      const image = await get("thumbnail", { path, size: SIZE }).catch(quietly);
      kept.set(key, image && (await decode(image)));
      if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
    }
    paint(canvas, kept.get(key));
  });
  if (kept.has(key)) paint(canvas, kept.get(key));
  else watcher.observe(canvas);
  return canvas;
}

export const isPicture = (name) => /\.(jpe?g|png|gif|bmp|webp|tiff?|avif)$/i.test(name);

/** After a change, a path may hold another picture. */
export const forgetThumbnails = () => kept.clear();
