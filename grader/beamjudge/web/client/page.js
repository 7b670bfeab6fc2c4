// What every view shares: the build's settings, and small helpers for the DOM.

export const settings = JSON.parse(document.getElementById("settings").textContent);

/** An element. Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Only for HTML from the site's own templates, which escape whatever they are given. */
export function fragment(html) {
  return element("template", { innerHTML: html }).content;
}

export function warn(message) {
  Object.assign(document.getElementById("banner"), { textContent: message, hidden: !message });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

export async function fetchText(name) {
  const response = await fetch(`${settings.app}/${name}`).catch(() => null);
  if (!response?.ok) {
    throw new Error("Part of the site did not load. Check your connection, then reload the page.");
  }
  return response.text();
}

/** Wires each `[data-action]` button to the handler of that name. Returns the buttons by name. */
export function actions(root, handlers) {
  const buttons = {};
  for (const [name, handler] of Object.entries(handlers)) {
    buttons[name] = root.querySelector(`[data-action="${name}"]`);
    buttons[name].addEventListener("click", () => handler());
  }
  return buttons;
}
