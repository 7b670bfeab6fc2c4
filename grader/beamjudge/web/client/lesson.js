// A lesson: its cells, its pictures, and the reader's place in it.
import { createCells } from "./cells.js";
import { highlightAll } from "./highlight.js";
import { fitPictures } from "./pictures.js";
import { keepPlace } from "./place.js";

export function mount(root, problem) {
  const cells = createCells(root, problem);
  highlightAll(root);
  fitPictures(root);
  const place = keepPlace(root);
  root.addEventListener("click", ({ target }) => {
    // A link to the address that is already open is no navigation.
    if (target.closest("a")?.href === location.href) reveal(root, location.hash.split("/lesson/")[1]);
  });
  return {
    enter(section) {
      cells.sync();
      if (!place.restore()) reveal(root, section);
    },
  };
}

function reveal(root, section) {
  // Jupyter's own links write a heading's spaces as hyphens.
  const wanted = decoded(section ?? "").replaceAll(" ", "-");
  const headings = [...root.querySelectorAll("[data-section]")];
  const heading = headings.find(({ dataset }) => dataset.section.replaceAll(" ", "-") === wanted);
  if (!heading) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // A heading may have a % sign of its own.
  }
}
