import { DAY, timesOf, weekdays } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { describe, expect, it } from 'vitest';
import { read } from '../src/index.ts';

const { write } = sandbox();
const readLines = (lines, options) =>
  read(write('file.csv', Array.isArray(lines) ? lines.join('\n') : lines.replaceAll(' / ', '\n')), options);
const valuesOf = ({ series }) => Object.fromEntries(series.map(({ name, values }) => [name, [...values]]));
const said = ({ findings }) => findings.map(({ message }) => message).join('\n');
const iso = (time) => new Date(time).toISOString().slice(0, 10);
const days = [...weekdays(260, '2023-01-02')].map(iso);
const dated = (header, rows) => [header, ...rows.map((row, i) => `${days[i]},${row}`)];

describe('a column that starts late in a file with no header', () => {
  it.each([
    ['after empty cells', (i) => `${i < 250 ? '' : i},5.5`, { 'file.2': 10, 'file.3': 260 }],
    ['after short rows', (i) => (i < 250 ? '5.5' : `5.5,${i}`), { 'file.2': 260, 'file.3': 10 }],
    ['unless it never starts', () => '5.5,', { file: 260 }],
    ['unless it is one stray cell', (i) => (i < 259 ? '5.5' : '5.5,1'), { file: 260 }],
  ])('is read %s', async (_, cells, rows) => {
    const { series } = await readLines(days.map((day, i) => `${day},${cells(i)}`));
    expect(Object.fromEntries(series.map(({ name, times }) => [name, times.length]))).toEqual(rows);
  });
});

describe('a negative price', () => {
  it.each([
    ['date,PERMNO,price', ['7,-20', '7,-21', '7,0'], [20, 21]],
    ['date,PERMNO,PRC,RET', ['7,-20,C', '7,21,0.05', '7,22,0.05'], [20, 21, 22]],
    ['date,prc', [-20, 21, 22], [20, 21, 22]],
    ['date,close', [20, -21, 22, 21, -20, 19], [20, 21, 22, 21, 20, 19]],
  ])('is a midpoint under %s', async (header, rows, sizes) => {
    const data = await readLines(dated(header, rows));
    expect([...data.series[0].values]).toEqual(sizes);
    expect(said(data)).toContain('midpoint of bid and ask');
  });

  it('is a midpoint in the high and low too', async () => {
    const { series } = await readLines(dated('date,BIDLO,ASKHI,PRC', ['-19,-21,-20']));
    expect(series[0]).toMatchObject({ low: { 0: 19 }, high: { 0: 21 }, values: { 0: 20 } });
  });

  it.each([
    ['close', [19.87, 18.27, -37.63, 10.01]],
    ['prc', [19.87, 18.27, -37.63, 10.01]],
    ['price', [30, -2, 25, -28, 5, -4, 40]],
    ['rate', [-0.5, -0.51, -0.49]],
    ['position', [20, -21, 22, 21, -20, 19]],
  ])('stays in a %s that is truly negative', async (name, values) => {
    expect([...(await readLines(dated(`date,${name}`, values))).series[0].values]).toEqual(values);
  });
});

describe('the day of a bar', () => {
  const everyDay = Array.from({ length: 120 }, (_, i) => Date.UTC(2023, 1, 1) + i * DAY);
  const onDays = (...wanted) => everyDay.filter((day) => wanted.includes(new Date(day).getUTCDay()));
  const calendars = {
    weekdays: onDays(1, 2, 3, 4, 5),
    'seven days': everyDay,
    Mondays: onDays(1),
    Sundays: onDays(0),
    'month starts': Array.from({ length: 24 }, (_, i) => Date.UTC(2022, i)),
  };
  const formats = {};
  const clockIn = (timeZone, time) => {
    formats[timeZone] ??= new Intl.DateTimeFormat('sv', {
      timeZone,
      dateStyle: 'short',
      timeStyle: 'medium',
    });
    return Date.parse(`${formats[timeZone].format(time)}Z`);
  };
  const momentOf = (zone, clock) => {
    const guess = 2 * clock - clockIn(zone, clock);
    return guess + clock - clockIn(zone, guess);
  };
  const daysRead = async (stamps) => [
    ...(await readLines(['time,X', ...stamps.map((stamp, i) => `${stamp},${i}.5`)])).series[0].times,
  ];
  const inUtc = (time) => new Date(time).toISOString();

  it.each([
    'Europe/London',
    'Europe/Berlin',
    'Europe/Athens',
    'Asia/Kolkata',
    'Asia/Tokyo',
    'Australia/Sydney',
  ])('is the local one for the midnights of %s in UTC', async (zone) => {
    for (const [name, own] of Object.entries(calendars))
      expect(await daysRead(own.map((day) => inUtc(momentOf(zone, day)))), name).toEqual(own);
  });

  it.each([
    ['Europe/Berlin', 'UTC'],
    ['UTC', 'America/New_York'],
  ])('is the local one for the midnights of %s on a clock of %s that names no zone', async (zone, viewer) => {
    for (const [name, own] of Object.entries(calendars)) {
      const stamps = own.map((day) => inUtc(clockIn(viewer, momentOf(zone, day))).slice(0, 19));
      expect(await daysRead(stamps), name).toEqual(own);
    }
  });

  it.each([
    ["New York's close in UTC", (day) => inUtc(momentOf('America/New_York', day + (16 / 24) * DAY))],
    ["London's fixing in UTC", (day) => inUtc(momentOf('Europe/London', day + (16 / 24) * DAY))],
    ['16:00', (day) => `${iso(day)} 16:00`],
    ['16:00-05:00', (day) => `${iso(day)} 16:00-05:00`],
    ['23:59:59', (day) => `${iso(day)}T23:59:59Z`],
  ])('is the written one for %s', async (_, stamp) => {
    for (const own of [calendars.weekdays, everyDay, onDays(5), calendars['month starts']])
      expect(await daysRead(own.map(stamp))).toEqual(own);
  });

  it('is the written one for the close of a market that trades from Sunday to Thursday', async () => {
    const own = onDays(0, 1, 2, 3, 4);
    expect(await daysRead(own.map((day) => `${iso(day)} 15:00+03:00`))).toEqual(own);
  });

  it('follows a stamp that slips to 23:00, but not a live one', async () => {
    const stamps = ['03-09 00:00', '03-10 00:00', '03-12 23:00', '03-13 23:00', '03-15 18:00'];
    expect((await daysRead(stamps.map((stamp) => `2023-${stamp}+02:00`))).map(iso)).toEqual(
      ['09', '10', '13', '14', '15'].map((day) => `2023-03-${day}`),
    );
  });
});

describe('a live last row', () => {
  const weeks = (day) => Array.from({ length: 60 }, (_, i) => iso(Date.UTC(2024, 5, day - 7 * (59 - i))));
  const months = (day) => Array.from({ length: 30 }, (_, i) => iso(Date.UTC(2024, i - 24, day)));

  it.each([
    ['updates its week', weeks(10), '2024-06-14', '2024-06-10', 2],
    ['updates its month', months(1), '2024-06-14', '2024-06-01', 2],
    ['is left out of a week with no row', weeks(10), '2024-06-18', '2024-06-10', 1],
    ['is left out of a month with no row', months(1), '2024-07-02', '2024-06-01', 1],
    ['is left out after the ends of weeks', weeks(7), '2024-06-11', '2024-06-07', 1],
    ['is left out after the ends of months', months(0), '2024-06-14', '2024-05-31', 1],
    ["is not a month's last weekday", months(0), '2024-06-28', '2024-06-28', 2],
    ['is not a day that a holiday moved', weeks(7).with(50, '2024-04-04'), '2024-06-13', '2024-06-13', 2],
  ])('%s', async (_, dates, live, last, value) => {
    const data = await readLines(['Date,X', ...dates.map((date) => `${date},1`), `${live},2`]);
    const [{ times, values }] = data.series;
    expect([iso(times.at(-1)), values.at(-1), said(data).includes(live)]).toEqual([
      last,
      value,
      live !== last,
    ]);
  });

  it("widens its period's bar", async () => {
    const rows = weeks(10).map((date) => `${date},10,12,9,11,100`);
    const [bar] = (await readLines(['Date,Open,High,Low,Close,Volume', ...rows, '2024-06-12,11,14,10,13,20']))
      .series;
    expect(['open', 'high', 'low', 'values', 'volume'].map((key) => bar[key].at(-1))).toEqual([
      10, 14, 9, 13, 120,
    ]);
  });
});

describe('a date with two values', () => {
  const quarters = (hour, from) =>
    [0, 15, 30, 45].map((at, i) => `2023-10-29 0${hour}:${String(at).padStart(2, '0')},${from + i}`);

  it.each([
    ['the last', ['2020-01-02,1', '2020-01-03,2', '2020-01-03,3'], [1, 3]],
    [
      'nearly equal',
      ['2020-01-02,50', '2020-01-03,51', '2020-01-03,51.02', '2020-01-06,52'],
      [50, 51.02, 52],
    ],
    [
      "autumn's repeated hour",
      [...quarters(2, 10), ...quarters(2, 20), ...quarters(3, 30)],
      [10, 11, 12, 13, 30, 31, 32, 33],
    ],
  ])('is settled if it is %s, whichever way the file runs', async (_, rows, X) => {
    for (const ordered of [rows, rows.toReversed()]) {
      const data = await readLines(['Date,X', ...ordered]);
      expect([valuesOf(data), data.findings[0].kind]).toEqual([{ X }, 'corrected']);
    }
  });

  it("is settled where a later file goes on from another's last row", async () => {
    const files = [
      write('new.csv', 'Date,X\n2020-01-03,3\n2020-01-06,4'),
      write('old.csv', 'Date,X\n2020-01-02,1\n2020-01-03,2'),
    ];
    expect(valuesOf(await read(files))).toEqual({ X: [1, 3, 4] });
  });

  it.each([
    ['2020-01-02', '2020-01-03', '2020-01-06'],
    ['2023-10-15 01:00', '2023-10-15 02:00', '2023-10-15 03:00'],
  ])('is otherwise left to `duplicates` (%s)', async (before, twice, after) => {
    const lines = `Date,X / ${before},1 / ${twice},2 / ${twice},4 / ${after},5`;
    await expect(readLines(lines)).rejects.toThrow('`duplicates: last`');
    for (const [duplicates, value] of Object.entries({ first: 2, last: 4, mean: 3 }))
      expect(valuesOf(await readLines(lines, { duplicates }))).toEqual({ X: [1, value, 5] });
  });
});

describe('an extra cell', () => {
  it.each([
    ['Date,X', ['1.5', '2.5,revised', '3.5'], { X: [1.5, 2.5, 3.5] }],
    ['Date,X', ['105.5', '106,123.5', '107,124'], { X: [105.5, 106, 107] }],
    ['Date,X,Y', ['105.500,106.500', '106,107,0'], { X: [105.5, 106], Y: [106.5, 107] }],
    ['Date,X', ['1.5,7', '2.5,7', '3.5'], { X: [1.5, 2.5, 3.5] }],
  ])('is left out and reported under %s in %s', async (header, rows, values) => {
    const data = await readLines(dated(header, rows));
    expect([valuesOf(data), said(data)]).toEqual([values, expect.stringContaining('past the last column')]);
  });

  it.each([
    ['Date,X', ['998', '1,102']],
    ['Date,X', ['1,101.5', '1,102.5']],
    ['Date,X', ['12.25', '12,5']],
    ['Date,X', ['12', '12,5', '13,25']],
    ['Date,X,Note', ['998.5,', '1,102.5,']],
    ['Date,X,', ['998.5,', '1,102.5,']],
    ['', ['998.5', '1,102.5', '1,103.5']],
    ['', ['1,102.5', '1,101.5', '998.5']],
    ['Date,X,Y', ['1.5,70.5', '1.5,,71.5']],
  ])('is refused under "%s" in %s, where it may have moved a value', async (header, rows) => {
    await expect(readLines(dated(header, rows))).rejects.toThrow(/needs quotes|moved to the right/);
  });
});

describe('a column that is no series', () => {
  it.each([
    ['FALSE', 'FALSE'],
    ['1', '0'],
  ])('is a flag named adjusted that holds %s', async (first, second) => {
    const { series } = await readLines(dated('date,value,adjusted', [`3.5,${first}`, `3.6,${second}`]));
    expect(series).toMatchObject([{ values: Float64Array.of(3.5, 3.6) }]);
  });

  it.each([
    ['stamp', (date) => date.getTime() / 1000 + 5 * 3600],
    ['ms', (date) => date.getTime()],
    ['serial', (date) => date.getTime() / DAY + 25_569],
    ['n', (date) => iso(date).replaceAll('-', '')],
    ['ym', (date) => iso(date).slice(0, 7).replace('-', '')],
    ['yr', (date) => date.getUTCFullYear()],
    ['Month', (date) => date.getUTCMonth() + 1],
    ['d', (date) => date.getUTCDate()],
    ['dayofweek', (date) => date.getUTCDay() - 1],
  ])('is the date again as %s', async (name, restate) => {
    const data = await readLines(
      dated(
        `Date,${name},X`,
        days.map((day, i) => `${restate(new Date(day))},${i}.5`),
      ),
    );
    expect([Object.keys(valuesOf(data)), said(data)]).toEqual([
      ['X'],
      expect.stringContaining(`not used: ${name}`),
    ]);
  });

  it('is a year and a month beside a date in digits', async () => {
    const { series } = await readLines('date,year,month,X / 20200102,2020,1,5 / 20200103,2020,1,6');
    expect(series).toMatchObject([{ name: 'X', times: timesOf('2020-01-02', '2020-01-03') }]);
  });
});
