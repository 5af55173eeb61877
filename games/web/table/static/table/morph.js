// Makes an element look like a fresh copy of it, in place: focus, typed text and open panels all stay.

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-copy]")) return; // the site's own script looks after it
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

// Nodes are told apart by id, or a button by what it does. The others are matched in turn.
const identity = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? node.getAttribute?.("value") ?? ""}`;

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving an element would take its focus away, so text is placed around the elements, and they seldom move.
  for (const [kept] of pairs) if (kept && kept.nodeType !== Node.ELEMENT_NODE && pairs.length > 1) kept.remove();
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept) morph(kept, node);
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
  }
}
