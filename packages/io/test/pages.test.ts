import { sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';
import { read } from '../src/index.ts';

const { write } = sandbox();
const rows = (from, base = 0) =>
  [0, 1, 2].map((i) => ({ date: `2020-01-1${from + i}`, value: base + from + i }));
const fred = (offset, base = 0) => ({ count: 6, offset, limit: 3, observations: rows(offset, base) });
const worldBank = (page) => [{ page, pages: 2, per_page: '3', total: 6 }, rows(3 * page - 3)];
const polygon = (from, next) => ({ count: 3, results: rows(from), next_url: next });

async function readReplies(replies) {
  const files = Object.entries(replies).map(([name, reply]) => write(`${name}.json`, JSON.stringify(reply)));
  const { series, findings } = await read(files);
  return [series.map(({ name, times }) => `${name} ${times.length}`), findings.map(({ message }) => message)];
}

it.each([
  [fred(0), "3 of the reply's 6 rows"],
  [fred(3), "3 of the reply's 6 rows"],
  [worldBank(1), "3 of the reply's 6 rows"],
  [{ pagination: { limit: 3, count: 3, total: '9' }, data: rows(0) }, "3 of the reply's 9 rows"],
  [{ page: 1, totalPages: 4, data: rows(0) }, "1 of the reply's 4 pages"],
  [polygon(0, 'https://example.com/2'), 'next page'],
  [{ bars: rows(0), next_page_token: 'QUFQ' }, 'next page'],
  [{ data: rows(0), has_more: true }, 'next page'],
])('reports a page that is not the whole reply (%#)', async (reply, message) => {
  expect(await readReplies({ X: reply })).toEqual([['X 3'], [expect.stringContaining(message)]]);
});

it.each([
  [{ X: { ...fred(0), count: 3 } }, ['X 3']],
  [{ X: { bars: rows(0), next_page_token: null } }, ['X 3']],
  [{ X: { total: 5000, next: '2020-02-01', data: rows(0) } }, ['X 3']],
  [{ X: fred(0), rest: fred(3) }, ['X 6']],
  [{ X_page1: worldBank(1), X_page2: worldBank(2) }, ['X 6']],
  [{ X1: polygon(0, 'https://example.com/2'), X2: polygon(3) }, ['X 6']],
  [{ A1: fred(0), A2: fred(3), B1: fred(0, 10), B2: fred(3, 10) }, ['A 6', 'B 6']],
  [{ DGS2: polygon(0), DGS5: polygon(3) }, ['DGS2 3', 'DGS5 3']],
])('takes whole replies without a word (%#)', async (replies, series) => {
  expect(await readReplies(replies)).toEqual([series, []]);
});

it('does not take the first pages of two series for one reply', async () => {
  const [series, messages] = await readReplies({ DGS2: fred(0), DGS5: fred(0, 10) });
  expect([series, messages.length]).toEqual([['DGS2 3', 'DGS5 3'], 2]);
});
