// Where an open menu lies.

const GAP = 8;

/**
 * A spot's box at its full size, though it may be turning up or growing just now.
 * @param {HTMLElement} spot
 */
function atRest(spot) {
  const [{ x, y, width, height }, { offsetWidth, offsetHeight }] = [spot.getBoundingClientRect(), spot];
  return new DOMRect(x + (width - offsetWidth) / 2, y + (height - offsetHeight) / 2, offsetWidth, offsetHeight);
}

/**
 * Beside the spot if there is room, and off the charts if it can be, else under or over it. On a phone the style sheet ignores this.
 * @param {HTMLElement} menu
 * @param {Element} panel
 * @param {Element} board
 * @param {HTMLElement | undefined} button
 */
export function place(menu, panel, board, button) {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const [room, boardEnds] = [panel.getBoundingClientRect(), board.getBoundingClientRect().right];
  let [x, y] = [room.left + (Math.min(room.width, 640) - width) / 2, room.top + (room.height - height) / 2];
  if (button) {
    const spot = atRest(button);
    y = spot.top + (spot.height - height) / 2;
    const fitsLeft = spot.left - GAP - width >= room.left;
    if (spot.right + GAP + width <= (fitsLeft ? boardEnds : room.right)) x = spot.right + GAP;
    else if (fitsLeft) x = spot.left - GAP - width;
    else {
      x = spot.left + (spot.width - width) / 2;
      y = spot.bottom + GAP + height <= room.bottom ? spot.bottom + GAP : spot.top - GAP - height;
    }
  }
  menu.style.left = `${Math.round(Math.max(0, Math.min(x - room.left, room.width - width)))}px`;
  menu.style.top = `${Math.round(Math.max(0, Math.min(y - room.top, room.height - height)))}px`;
}
