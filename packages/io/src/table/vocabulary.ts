import { plain, spellings } from '../cells/words.ts';

/** For each meaning, the names that vendors give it, the most telling first. */
const WORDS = {
  adjusted: 'adj close, adjusted close, adjusted, close adj, adj price, adjusted price, adj, 調整後終値',
  close:
    'close, close/last, close price, closing price, closing, settle, settlement, settlement price, last, last price, px last, price close, price, prc, dlyprc, mthprc, prccd,  ' +
    'schlusskurs, schluss, zuletzt, letzter, kurs, clôture, dernier, cierre, último, fechamento, chiusura, slot, slotkoers, laatste, ' +
    'zamknięcie, ostatnio, stängning, slutkurs, senast, kapanış, şimdi, закрытие, цена, 收盘, 收盘价, 收盤, 終値, 종가',
  open:
    'open, open price, opening price, opening, px open, price open, adj open, openprc, prcod, eröffnung, eröffn, eröffnungskurs, erster, ouverture, ouv, apertura, abertura, ' +
    'otwarcie, öppning, açılış, открытие, откр, 开盘, 开盘价, 開盤, 始値, 시가',
  high:
    'high, high price, px high, price high, adj high, askhi, prchd, max, hoch, tageshoch, höchstkurs, plus haut, haut, máximo, máxima, massimo, hoog, najwyższy, högsta, ' +
    'yüksek, максимум, макс, 最高, 最高价, 高, 高値, 고가',
  low:
    'low, low price, px low, price low, adj low, bidlo, prcld, min, tief, tagestief, tiefstkurs, plus bas, bas, mínimo, mínima, minimo, laag, najniższy, lägsta, ' +
    'düşük, минимум, мин, 最低, 最低价, 低, 安値, 저가',
  volume:
    'volume, tickvol, tick volume, vol, px volume, adj volume, total volume, shares traded, volumen, stücke, wolumen, volym, hacim, объём, ' +
    '成交量, 交易量, 出来高, 거래량',
  /** CRSP's names for a price and for a share. */
  crspPrice: 'prc, dlyprc, mthprc, altprc',
  crspId: 'permno, permco',
  /** Columns of a price file that follow from the others. */
  derived:
    'change, chg, change pct, pct change, percent change, var, variation, dividends, stock splits, capital gains',
  date:
    'date, ds, datetime, observation date, trade date, trading date, price date, sasdate, timestamp, dates, datum, data, fecha, tarih, ' +
    'дата, 日期, 日付, 날짜, time period, period, periode, as of date, open time, time open, date time, yyyymmdd, yyyymm, yyyyq, ' +
    'year, jahr, day, week, month, quarter, time, times, monat, dt, t, unix, epoch',
  time: 'time, uhrzeit, zeit, heure, hora, ora, czas, время, 时间, hour, hour ending',
  year: 'year, jahr, année, año, anno, rok',
  month: 'month, monat, mois, mes, mese, period',
  quarter: 'quarter, qtr, quartal',
  week: 'week, woche, kw',
  day: 'day, day of month, tag, jour, día',
  weekday: 'weekday, day of week, dow, wday, day, wochentag',
  dayOfYear: 'day of year, doy, yday, day',
  weekOfYear: 'week of year, week number, iso week, week, woche, kw',
  /** The date from which a value stood. */
  vintage: 'realtime start, realtime start date, vintage, vintage date, release date',
  /** Dates that are never the row's own. */
  otherDate: 'realtime end, realtime end date, close time, time close, expiry, expiration, cutoff',
  id: 'unique id, series id, ticker, symbol, item id, tickers, symbols, instrument, tic, ric, permno, ts code, cdid',
  value: 'y, value, values, obs value, observation value, target, val, wert, valeur, valor, valore',
  /** Columns of a table of predictions: the outcome, and what is neither that nor a forecast. */
  actual:
    'y, actual, actuals, y true, y actual, y test, y real, y obs, true, truth, ground truth, observed, obs, real, realized, realised, outcome, target, label',
  bookkeeping:
    'fold, window, split, step, index, error, err, abs error, squared error, pct error, residual, residuals, resid, diff, difference, ape, mae, mape, mse, rmse, correct, hit',
  horizon: 'horizon, h, steps ahead',
  cutoff: 'cutoff, cutoff date, origin, forecast origin',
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

/** In characters. Matching a name takes time in the square of its length. */
export const LONGEST_NAME = 500;

/** How well a header names a meaning: 0 at best, and Infinity if not at all. A unit in brackets does not count. */
export function rankOf(header: string, meaning: Meaning): number {
  if (header.length >= LONGEST_NAME) return Infinity;
  const name = header.replace(/[([](?<=\p{L}.*).*[)\]]\s*$|^\d\. /u, '');
  // Close2 and Y10 are names of their own.
  return /\d/.test(name) ? Infinity : (ranks.get(meaning)?.get(plain(name)) ?? Infinity);
}

export const means = (header: string, meaning: Meaning): boolean => rankOf(header, meaning) < Infinity;

export const UNNAMED = 2000;

/** How well the headers above a column name it as the rows' date: the lower the better, and UNNAMED if not at all. */
export function dateRank(headers: string[]): number {
  if (headers.some((name) => means(name, 'vintage') || means(name, 'otherDate'))) return UNNAMED + 1;
  const looseRank = (name: string): number =>
    /date|time|dt$/i.test(name) || means(name, 'year') ? UNNAMED - 1 : UNNAMED;
  return Math.min(UNNAMED, ...headers.map((name) => Math.min(rankOf(name, 'date'), looseRank(name))));
}

/** Such a column holds labels, even if they are digits. */
export const isCodeName = (name: string): boolean =>
  /(^|[\W_])(id|code|key)$|^gvkey$/i.test(name) || /[a-z](ID|Id|Code|Key)$/.test(name);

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
