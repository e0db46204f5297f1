// The next player's region and hand are new on the screen, but nothing has just been built or dealt there.

/** @param {PanelView} panel */
export default function handOver({ content, afterDraw }) {
  /** @type {Element?} */
  let region = null;
  afterDraw(() => {
    const last = region;
    region = content.querySelector(".tp-place");
    if (!last || last === region) return;
    for (const motion of content.getAnimations({ subtree: true })) {
      if (!(/** @type {KeyframeEffect} */ (motion.effect).target?.matches(".tp-latest"))) motion.finish();
    }
  });
}
