export function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text nodes, and are never parsed as markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/** @param html - From `markdownHtml` or `diffHtml`, which escape what a model wrote. */
export function htmlBlock(className: string, html: string): HTMLElement {
  return Object.assign(element('div', className), { innerHTML: html });
}
