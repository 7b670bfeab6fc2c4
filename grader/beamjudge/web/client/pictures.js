// Pictures shrink to fit while their text stays readable. Past that they scroll, and say so.
import { element } from "./page.js";

// Of a picture's own size. A tree's smallest text has 11 pixels, and a plot's about 13.
const SMALLEST_SCALE = { svg: 0.9, IMG: 0.8 };

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) showCue(target);
    else sizes.unobserve(target);
  }
});

export function fitPictures(root) {
  for (const picture of root.querySelectorAll("svg[role=img][width], img[width]")) {
    const width = Number(picture.getAttribute("width"));
    const scroller = picture.closest(".scrolls, [style*='overflow-x']");
    if (!scroller) continue;
    picture.style.setProperty("--width", `${width}px`);
    picture.style.minWidth = `${SMALLEST_SCALE[picture.tagName] * width}px`;
    picture.classList.add("fitted");
    if (scroller.classList.contains("cued")) continue;
    scroller.classList.add("cued");
    scroller.append(element("div", { className: "cue", ariaHidden: true, hidden: true }));
    scroller.addEventListener("scroll", () => showCue(scroller), { passive: true });
    sizes.observe(scroller);
  }
}

function showCue(scroller) {
  const { scrollLeft, scrollWidth, clientWidth } = scroller;
  const [left, right] = [scrollLeft > 1, scrollLeft + clientWidth < scrollWidth - 1];
  const cue = scroller.querySelector(":scope > .cue");
  cue.hidden = !(left || right);
  cue.textContent = `${left ? "← " : ""}Scroll sideways for more${right ? " →" : ""}`;
  if (!cue.hidden) scroller.tabIndex = 0;
}
