"""Thirst for Power's region and hand, measured at their fullest, and played by touch."""

from pathlib import Path

from playwright.sync_api import expect

import nexus
from nexus_widgets import Table

FULLEST = Path(__file__).parents[1] / "widgets" / "games" / "thirst" / "fullest.toml"
# Each size, and whether the fullest position fits it without scrolling.
SIZES = {
    (1366, 768): True,
    (1920, 1080): True,
    (1024, 700): True,
    (768, 1024): True,
    (390, 844): False,
    (360, 640): False,
    (683, 384): False,
}

FAULTS = """(table) => {
  const faults = [], edge = table.getBoundingClientRect();
  const buttons = [...table.querySelectorAll("button")].map((b) => [b, b.getBoundingClientRect()]);
  for (const [button, box] of buttons) {
    if (Math.min(box.width, box.height) < 39.5) faults.push(`small ${button.value}`);
    if (box.left < edge.left - 1 || box.right > edge.right + 1) faults.push(`outside ${button.value}`);
    for (const [other, it] of buttons) {
      const across = Math.min(box.right, it.right) - Math.max(box.left, it.left);
      const down = Math.min(box.bottom, it.bottom) - Math.max(box.top, it.top);
      if (other !== button && across > 1 && down > 1) faults.push(`${button.value} over ${other.value}`);
    }
    const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
      range.selectNode(texts.currentNode);
      const text = range.getBoundingClientRect(), holder = texts.currentNode.parentElement;
      if (!text.width || holder.matches(".nx-sr")) continue;
      if (text.left < box.left - 1 || text.right > box.right + 1) faults.push(`clipped ${range}`);
      if (parseFloat(getComputedStyle(holder).fontSize) < 12) faults.push(`tiny ${range}`);
    }
  }
  return faults;
}"""
SIGN_SHOWS = """() => {
  const sign = document.querySelector(".tp-more span").getBoundingClientRect();
  return sign.top < document.querySelector(".tp-piles").getBoundingClientRect().top;
}"""


def fullest():
    return Table(nexus.load(FULLEST), dict.fromkeys(range(1, 5), "planner"), guide=False)


def test_the_fullest_region_and_hand_can_be_read_at_every_size(stage):
    page = stage.show(fullest).page
    page.emulate_media(reduced_motion="reduce")
    table = page.locator(".tp-table")
    expect(page.locator(".tp-card")).to_have_count(10)
    expect(page.locator(".tp-plot")).to_have_count(8)
    for (width, height), fits in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        assert table.evaluate(FAULTS) == [], width
        beyond = table.evaluate("table => table.scrollHeight - table.clientHeight")
        assert beyond <= 1 or not fits, width
        assert page.evaluate(SIGN_SHOWS) or beyond < 45, width  # or else the piles are in sight
        if width < 400:
            assert page.locator(".tp-hand").bounding_box()["width"] > 0.88 * width


def test_a_card_opens_with_no_link_and_many_things_go_in_one_move(stage):
    shown = stage.show(fullest, viewport=(390, 844), touch=True)
    page, menu = shown.page, shown.page.locator(".nx-menu")
    page.locator('.tp-table [value="discard"]').tap()
    for card in menu.get_by_role("checkbox").all()[:5]:
        card.check()
    menu.locator("form button").tap()
    expect(page.locator(".tp-card")).to_have_count(5)
    assert shown.evaluate(lambda: shown.widget.game.why_not("end")) is None
    stage.proxy.cut()
    page.locator('.tp-plot[value="s3"]').tap()
    expect(menu.locator("[aria-current] td")).to_have_text(["14", "10", "2"])
    stage.proxy.mend()
