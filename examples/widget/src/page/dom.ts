export function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text nodes, so nothing that a user or a model wrote is ever parsed as markup. */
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
