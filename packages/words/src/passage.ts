/** A section of a result in words, as plain data. */
export interface Passage {
  title: string;
  /** A table, its head first. */
  rows: string[][];
  paragraphs: string[];
}
