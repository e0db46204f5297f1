"""Times in a page, from a click or a key to the moment when the browser has a change on screen."""

import statistics

# Each change adds a speck of text to the same frame, and Element Timing says when that frame was presented.
START = """(changing) => {
  window.watch = {};
  for (const type of ["click", "keydown"]) {
    document.addEventListener(type, (event) => (window.watch = { start: event.timeStamp }), true);
  }
  new PerformanceObserver((list) => {
    for (const { identifier, renderTime, element } of list.getEntries()) {
      watch[identifier] = renderTime - watch.start;
      element?.remove();
    }
  }).observe({ type: "element" });
  // Adding to the body itself would make JupyterLab's rules restyle every span on the page.
  const corner = document.body.appendChild(document.createElement("div"));
  corner.style = "position: fixed; top: 0; left: 0; z-index: 9999; width: 9px; height: 20px; contain: strict";
  const changed = (name) => {
    const speck = Object.assign(document.createElement("div"), { textContent: "." });
    speck.style = "position: absolute";
    speck.setAttribute("elementtiming", name);
    corner.append(speck);
  };
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  const watcher = new MutationObserver((all) => {
    // What the resting pointer lights up is no part of the answer.
    if (all.some((change) => change.attributeName !== "data-lit")) changed("board");
  });
  for (const part of document.querySelectorAll(changing)) watcher.observe(part, changes);
  const copy = CanvasRenderingContext2D.prototype.drawImage;  // how ipycanvas shows what it has drawn
  CanvasRenderingContext2D.prototype.drawImage = function (...what) {
    changed("board");
    copy.apply(this, what);
  };
  document.querySelector(".js-plotly-plot").on("plotly_afterplot", () => changed("charts"));
}"""


def start(page, changing):
    """From now on, `watch.board` times the last change in some elements, and `watch.charts` the charts."""
    page.locator(".js-plotly-plot .trace").first.wait_for(state="attached")
    page.evaluate(START, changing)


def summary(times):
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median:.0f} ms, 95% {slow:.0f} ms ({len(times)} times)"
