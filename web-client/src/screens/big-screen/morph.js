// Redraws in place, so that a bar slides to its new length and an animation does not start again.

/** Makes `old` like `fresh`, whose nodes it may take. Listeners are not copied. @param {ChildNode} old @param {ChildNode} fresh */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const alike = old instanceof HTMLElement && fresh instanceof HTMLElement;
  if (!alike || old.tagName !== fresh.tagName) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // The content security policy forbids setting this one as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  morphChildren(old, ...fresh.childNodes);
}

/** @param {Element} parent @param {...(ChildNode | false | null)} children */
export function morphChildren(parent, ...children) {
  const olds = [...parent.childNodes];
  const wanted = children.filter((child) => child !== false && child !== null);
  wanted.forEach((child, i) => {
    if (i < olds.length) morph(olds[i], child);
    else parent.append(child);
  });
  for (const old of olds.slice(wanted.length)) old.remove();
}
