import { ANSWERS, count, type Passage } from '@tapecast/words';
import { html, type Content, type Html } from './html.ts';

/** On a phone, a short table of many or wordy columns becomes a list; a long one scrolls sideways. */
const MOST_STACKED_ROWS = 13;
const MOST_PHONE_COLUMNS = 3;
const LONGEST_PHONE_CELL = 60;
const MOST_REMARKS = 12;

const toneOf = (cell: string): string | undefined =>
  cell.startsWith(`${ANSWERS.better} (`) ? 'good' : cell.startsWith(`${ANSWERS.worse} (`) ? 'bad' : undefined;

/** The first row is the head, and each other row is named by its first cell. */
export function table([head, ...rows]: string[][]): Content {
  if (rows.length === 0) return null;
  const stacks =
    rows.length <= MOST_STACKED_ROWS &&
    (head.length > MOST_PHONE_COLUMNS || rows.flat().some(({ length }) => length > LONGEST_PHONE_CELL));
  const cell = (text: string, column: number): Html => {
    if (column === 0) return html`<th scope="row">${text}</th>`;
    const tone = toneOf(text);
    return html`<td${stacks && html` data-label="${head[column]}"`}${tone && html` class="${tone}"`}>${text}</td>`;
  };
  return html`<div class="table${stacks && ' stacks'}"><table>
    <thead><tr>${head.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}

export const note = (text: string | false | undefined): Content => text && html`<p class="note">${text}</p>`;

export const passage = ({ title, rows, paragraphs }: Passage): Html =>
  html`<div class="passage"><h3>${title}</h3>${table(rows)}${paragraphs.map(note)}</div>`;

/** Closed on a screen until it is clicked, and open on paper. */
export const folded = (title: string, content: Content): Html =>
  html`<details><summary>${title}</summary>${content}</details>`;

export const remarks = (title: string, texts: string[]): Content =>
  texts.length > 0 &&
  html`<aside><h3>${title}</h3><ul>
    ${texts.slice(0, MOST_REMARKS).map((text) => html`<li>${text}</li>`)}
    ${texts.length > MOST_REMARKS && html`<li>And ${count(texts.length - MOST_REMARKS)} more; --json lists them.</li>`}
  </ul></aside>`;

/** Says what was left out, if anything was. */
export const onlyFirst = (shown: number, all: number, noun: string): string =>
  shown < all ? `Only the first ${count(shown)} of ${count(all)} ${noun} are shown.` : '';
