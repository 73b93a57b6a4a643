/** Markup that is safe as it is. A plain string is always text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** A template that escapes whatever is put into it, unless that is markup itself. */
export const html = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Html(String.raw({ raw: parts.map((part) => part.replace(/\n\s+/g, '\n')) }, ...contents.map(markupOf)));

export const isEmpty = (content: Content): boolean => markupOf(content) === '';
