/** Part of a result in words, which the screen and the page each lay out in their own way. */
export interface Passage {
  title: string;
  /** A table, its head first. */
  rows: string[][];
  paragraphs: string[];
}
