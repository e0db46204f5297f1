// The log's heading grows over a line that its upper edge would cut in half.

/** @param {PanelView} panel */
export default function wholeLines({ el, content, signal, afterDraw }) {
  function cover() {
    const [title, log] = [content.querySelector(".nx-log-title"), content.querySelector(".nx-log")];
    if (!(title instanceof HTMLElement && log)) return;
    const edge = log.getBoundingClientRect().top;
    const rows = [...log.querySelectorAll("h4, button > span > span")].flatMap((text) => {
      const range = new Range();
      range.selectNodeContents(text);
      return [...range.getClientRects()];
    });
    const cut = rows.find(({ top, bottom }) => top < edge && edge < bottom);
    title.style.setProperty("--cut", `${cut ? cut.bottom - edge : 0}px`);
  }
  afterDraw(cover);
  for (const type of ["scroll", "animationend"]) el.addEventListener(type, cover, { capture: true });
  const resized = new ResizeObserver(cover);
  resized.observe(el);
  signal.addEventListener("abort", () => resized.disconnect());
}
