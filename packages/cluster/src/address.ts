import { isIP } from 'node:net';
import { messageOf, TapecastError } from '@tapecast/engine';

/** Where a Redis is. Nothing but `options` may show its password. */
export interface Address {
  /** Its URL, without user and password. */
  shown: string;
  db: number;
  options: { host: string; port: number; username: string; password?: string; tls?: { servername?: string } };
  /** What an error says. The error itself must go no further, since it may hold the command that logged in. */
  quote(error: unknown): string;
}

function partsOf(text: string): { url: URL; username: string; password: string } {
  try {
    const url = new URL(text);
    // With a bare /, ? or # in the password, the start of it would pass for the host and port.
    const isPlain = /^(\/\d{0,5})?$/.test(url.pathname + url.search + url.hash);
    if (/^rediss?:$/.test(url.protocol) && url.hostname && isPlain)
      return { url, username: decodeURIComponent(url.username), password: decodeURIComponent(url.password) };
  } catch {
    // That error repeats the text.
  }
  throw new TapecastError(
    'bad-option',
    '`redis` must be a URL such as redis://host:6379 or rediss://user:password@host:6380/0, with any signs in the ' +
      'password percent-encoded. What was given is not shown, since it may hold a password.',
  );
}

export function addressOf(text: string): Address {
  const { url, username, ...given } = partsOf(text);
  const password = given.password || process.env.TAPECAST_REDIS_PASSWORD;
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  const tls = url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined;
  return {
    shown: `${url.protocol}//${url.host}${url.pathname}`,
    db: Number(url.pathname.slice(1)),
    options: { host, port: Number(url.port || 6379), username, password, tls },
    quote(error) {
      // A host with several addresses fails once for each.
      const said = messageOf(error instanceof AggregateError ? error.errors[0] : error);
      return (password ? said.replaceAll(password, '***') : said).trim().replace(/\.$/, '');
    },
  };
}
