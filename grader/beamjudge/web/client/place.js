// The reader's place in a lesson, kept with the entry in the browser's history.
// It is a block and a distance from it, since outputs above it may have another height next time.

const MILLISECONDS_AT_REST = 150;

export function keepPlace(root) {
  const blocks = [...root.querySelector("article").children];
  let address = null;
  let resting;

  function save() {
    clearTimeout(resting);
    if (root.hidden || location.href !== address) return;
    const block = blocks.findIndex((each) => each.getBoundingClientRect().bottom > 0);
    const place = { block, top: blocks[block]?.getBoundingClientRect().top };
    history.replaceState({ ...history.state, place }, "");
  }

  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(save, MILLISECONDS_AT_REST);
  });
  addEventListener("click", save, { capture: true });
  addEventListener("beforeunload", save);

  return {
    /** Says whether this entry had a place. */
    restore() {
      address = location.href;
      history.scrollRestoration = "manual";
      const { block, top } = history.state?.place ?? {};
      if (!blocks[block]) return false;
      scrollBy(0, blocks[block].getBoundingClientRect().top - top);
      return true;
    },
  };
}
