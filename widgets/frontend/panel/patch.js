// Makes the page equal to new HTML with the fewest changes, so that focus, scrolling and half-typed text stay.

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element && node.getAttribute("data-key")) || null;

/** @param {Element} node */
export const isField = (node) => node.matches("input, textarea, select");

/**
 * The text that Python gave a field, whatever has been typed since.
 * @param {Element} field
 */
export const givenText = (field) => field.getAttribute("value") ?? field.textContent ?? "";

/** @param {Element} select */
const givenChoice = (select) => /** @type {HTMLOptionElement?} */ (select.querySelector("option[selected]"))?.value;

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    // People open and close <details> themselves.
    if (!fresh.hasAttribute(name) && !(name === "open" && old.tagName === "DETAILS")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchElement(old, fresh) {
  const given = old instanceof HTMLSelectElement ? givenChoice : givenText;
  const [was, now] = isField(old) ? [given(old), given(fresh)] : [];
  const tickChanged = old.hasAttribute("checked") !== fresh.hasAttribute("checked");
  patchAttributes(old, fresh);
  patchChildren(old, fresh);
  if (old instanceof HTMLInputElement && (old.type === "checkbox" || old.type === "radio")) {
    if (tickChanged || (old.type === "checkbox" && old.dataset.act)) old.checked = old.hasAttribute("checked");
  } else if (now !== undefined && now !== was) {
    const typing = old === document.activeElement && !(old instanceof HTMLSelectElement);
    // drafts.js fills its own fields.
    if (!typing && !old.matches("[type=file], [data-draft]")) /** @type {HTMLInputElement} */ (old).value = now;
  }
}

/**
 * Remove `node` and its later siblings, up to the first that `stays`, which is returned.
 * @param {ChildNode?} node
 * @param {(node: ChildNode) => boolean} stays
 */
function removeUntil(node, stays) {
  while (node && !stays(node)) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
  return node;
}

/**
 * @param {Element} parent
 * @param {ParentNode} fresh
 */
export function patchChildren(parent, fresh) {
  const keyed = new Map([...parent.childNodes].filter(keyOf).map((node) => [keyOf(node), node]));
  const wanted = new Set([...fresh.childNodes].map(keyOf));
  for (const [key, node] of keyed) if (!wanted.has(key)) node.remove();
  let cursor = parent.firstChild;
  for (const node of [...fresh.childNodes]) {
    const old = keyOf(node) ? keyed.get(keyOf(node)) : cursor && !keyOf(cursor) ? cursor : null;
    if (!old || old.nodeName !== node.nodeName) {
      if (node instanceof Element && keyOf(node)) node.toggleAttribute("data-new", true);
      parent.insertBefore(node, cursor);
      continue;
    }
    // Moving an element would drop its focus, so clear the way to it instead.
    cursor = removeUntil(cursor, (each) => each === old || Boolean(keyOf(each)));
    if (old === cursor) cursor = old.nextSibling;
    else parent.insertBefore(old, cursor);
    if (!(old instanceof Element && node instanceof Element)) old.nodeValue = node.nodeValue;
    else if (!old.isEqualNode(node) || isField(old) || old.querySelector("input")) patchElement(old, node);
  }
  removeUntil(cursor, () => false);
}
