// Every text goes in as a text node, so a card's words are never read as HTML.
export function element(tag, properties = {}, ...children) {
  const { style = {}, ...rest } = properties;
  const node = Object.assign(document.createElement(tag), rest);
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

export const byId = (id) => document.getElementById(id);

export const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

// Make `parent` hold a node per entry. One whose signature is unchanged stays, and does not flicker.
export function reconcile(parent, entries, create) {
  const wanted = entries.map((entry) => JSON.stringify(entry));
  const kept = new Set(wanted);
  const old = new Map();
  for (const child of [...parent.children]) {
    if (kept.has(child.signature)) old.set(child.signature, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  wanted.forEach((signature, index) => {
    const node = old.get(signature) ?? Object.assign(create(entries[index]), { signature });
    old.delete(signature);
    if (node === next) next = next.nextElementSibling;
    else parent.insertBefore(node, next);
  });
}

// The commands' messages put names between backticks.
export const withCode = (text) =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));

export const remark = ({ severity, text }, ...more) =>
  element("li", { className: `remark ${severity}` }, ...withCode(text), ...more);

export const button = (text, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, text);

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
