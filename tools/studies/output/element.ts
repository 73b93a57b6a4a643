import { parseHTML } from 'linkedom';

/** The little that is used of an element, since these sources have no DOM types. */
export interface Element {
  outerHTML: string;
  append(...children: (Element | string)[]): void;
  setAttribute(name: string, value: string): void;
}

export const { document } = parseHTML('<!doctype html><html></html>') as unknown as {
  document: { createElement(tag: string): Element };
};

/** A string among the children is always text. */
export function element(
  tag: string,
  children: (Element | string)[] = [],
  attributes: Record<string, string> = {},
): Element {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
