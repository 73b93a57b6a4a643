import { plain, spellings } from '../cells/words.ts';

/** For each meaning, the names that vendors give it, the most telling first. */
const WORDS = {
  adjusted: 'adj close, adjusted close, adjusted, close adj, adj price, adjusted price, adj',
  close:
    'close, close/last, close price, closing price, closing, settle, settlement, settlement price, last, last price, px last, price, ' +
    'schlusskurs, schluss, zuletzt, letzter, kurs, clôture, dernier, cierre, último, fechamento, chiusura, slot, slotkoers, laatste, ' +
    'zamknięcie, ostatnio, stängning, slutkurs, senast, kapanış, şimdi, закрытие, цена, 收盘, 收盘价, 收盤, 終値, 종가',
  open:
    'open, open price, opening price, opening, px open, eröffnung, eröffnungskurs, erster, ouverture, ouv, apertura, abertura, ' +
    'otwarcie, öppning, açılış, открытие, откр, 开盘, 开盘价, 開盤, 始値, 시가',
  high:
    'high, high price, px high, max, hoch, tageshoch, höchstkurs, plus haut, haut, máximo, máxima, massimo, hoog, najwyższy, högsta, ' +
    'yüksek, максимум, макс, 最高, 最高价, 高, 高値, 고가',
  low:
    'low, low price, px low, min, tief, tagestief, tiefstkurs, plus bas, bas, mínimo, mínima, minimo, laag, najniższy, lägsta, ' +
    'düşük, минимум, мин, 最低, 最低价, 低, 安値, 저가',
  volume:
    'volume, tickvol, tick volume, vol, px volume, total volume, shares traded, volumen, stücke, wolumen, volym, hacim, объём, ' +
    '成交量, 交易量, 出来高, 거래량',
  /** Columns of a price file that follow from the others. */
  derived:
    'change, chg, change pct, pct change, percent change, var, variation, dividends, stock splits, capital gains',
  date:
    'date, ds, datetime, observation date, trade date, trading date, price date, sasdate, timestamp, dates, datum, data, fecha, tarih, ' +
    'дата, 日期, 日付, 날짜, time period, period, periode, as of date, open time, date time, yyyymmdd, yyyymm, yyyyq, day, week, ' +
    'month, quarter, time, times, year, monat, jahr, dt, t, unix, epoch',
  time: 'time, uhrzeit, zeit, heure, hora, ora, czas, время, 时间, hour',
  /** The date from which a value stood. */
  vintage: 'realtime start, realtime start date, vintage, vintage date, release date',
  /** Dates that are never the row's own. */
  otherDate: 'realtime end, realtime end date, close time, expiry, expiration, cutoff',
  id: 'unique id, series id, ticker, symbol, item id, tickers, symbols, instrument, tic, ric, permno, ts code',
  value: 'y, value, values, obs value, observation value, target, val, wert, valeur, valor, valore',
  transform: 'transform, tcode, transformation',
};

export type Meaning = keyof typeof WORDS;

const ranks = new Map(
  Object.entries(WORDS).map(([meaning, list]) => {
    const ranked = list
      .split(', ')
      .flatMap((word, rank) => spellings(word).map((spelling) => [spelling, rank] as const));
    return [meaning, new Map(ranked.reverse())];
  }),
);

/** How well a header names a meaning: 0 at best, and Infinity if not at all. A unit in brackets does not count. */
export function rankOf(header: string, meaning: Meaning): number {
  const name = header.replace(/(?<=\p{L}.*)[([].*[)\]]\s*$|^\d\. /u, '');
  // Close2 and Y10 are names of their own.
  return /\d/.test(name) ? Infinity : (ranks.get(meaning)?.get(plain(name)) ?? Infinity);
}

export const means = (header: string, meaning: Meaning): boolean => rankOf(header, meaning) < Infinity;

/** The column among `columns` whose header names the meaning best. */
export function bestNamed(
  headers: string[],
  meaning: Meaning,
  columns: Iterable<number> = headers.keys(),
): number | undefined {
  let [best, bestRank]: [number | undefined, number] = [undefined, Infinity];
  for (const column of columns) {
    const rank = rankOf(headers[column] ?? '', meaning);
    if (rank < bestRank) [best, bestRank] = [column, rank];
  }
  return best;
}

/** The column that an option names, whatever its letter case. */
export function columnNamed(headers: string[], name: string | undefined): number | undefined {
  const column =
    name === undefined ? -1 : headers.findIndex((header) => header.toLowerCase() === name.toLowerCase());
  return column < 0 ? undefined : column;
}
