/** The rights that a client and a worker need. */
const ACL =
  '~tapecast:* resetchannels &tapecast:* +@read +@write +@pubsub +@scripting +@transaction +@connection -@dangerous';

export interface Cause {
  /** `%s` stands for the error's own words. */
  problem: string;
  remedy: string;
  /** It may go away by itself, so it is of use to try again. */
  passes?: true;
}

/** `sign` matches the error's message, after its code if it has one. The first that matches counts. */
type Known = Cause & { sign: RegExp };

const CLUSTER: Known = {
  sign: /not allowed in cluster mode/,
  problem: 'is part of a Redis Cluster, which tapecast cannot use',
  remedy: 'Give the URL of a single server, one with cluster-enabled set to no.',
};

/** Redis 6 puts words of its own before the reply to a script's command. */
const REPLIES: Known[] = [
  {
    sign: /^(WRONGPASS|NOAUTH)/,
    problem: 'refused the login',
    remedy: 'Give its password in the URL or in TAPECAST_REDIS_PASSWORD, and check the user name.',
  },
  {
    sign: /\bNOPERM\b|user executing the script|ACL failure/,
    problem: 'denies this user a right that tapecast needs: %s',
    remedy: `Grant them with ACL SETUSER name ${ACL} on the server.`,
  },
  {
    sign: /max number of clients/,
    problem: 'has no room for another connection',
    remedy: 'Raise its maxclients: a run takes two connections, and a worker two and one more for each run.',
  },
  { sign: /\bOOM\b/, problem: 'is out of memory', remedy: 'Raise its maxmemory.' },
  { sign: /invalid bulk length/, problem: 'refused a large value', remedy: 'Raise its proto-max-bulk-len.' },
  {
    sign: /DB index is out of range/,
    problem: 'has no database of that number',
    remedy: 'Give a lower one, or raise its databases setting.',
  },
  CLUSTER,
  {
    sign: /^NOPROTO|unknown command .hello/i,
    problem: 'does not speak the protocol RESP3',
    remedy: 'Use Redis 6.2 or later, with no proxy that lacks RESP3.',
  },
  {
    sign: /\bMISCONF\b/,
    problem: 'refuses writes because it cannot save to its disk',
    remedy: 'Mend the disk or turn saving off, since tapecast needs no persistence.',
  },
  {
    sign: /\b(READONLY|MASTERDOWN)\b/,
    problem: 'is a read-only replica',
    remedy: 'Give the URL of its primary.',
    passes: true,
  },
  {
    sign: /\bNOREPLICAS\b/,
    problem: 'refuses writes because it has too few replicas',
    remedy: 'Start them, or lower its min-replicas-to-write.',
    passes: true,
  },
  {
    sign: /^LOADING/,
    problem: 'is still loading its data',
    remedy: 'Wait until it has finished.',
    passes: true,
  },
  {
    sign: /^BUSY\b/,
    problem: 'is busy with a script',
    remedy: 'Wait for the script, or stop it with SCRIPT KILL.',
    passes: true,
  },
];
const OTHER_REPLY = {
  problem: 'refused a command: %s',
  remedy: 'Check the URL and the settings of the server.',
};

const HANG_UP = /^(ECONNRESET|EPIPE)|connection (was|is) closed/i;
const UNREACHABLE = { problem: 'cannot be reached: %s', passes: true } as const;
const OTHER_CONNECTION = { ...UNREACHABLE, remedy: 'Start it, or check the URL.' };

// A server that speaks only TLS hangs up on plain text, and a plain one waits for the rest of what it takes for a line.
// Over TLS, one at its maxclients hangs up without a word.
const PLAIN_CONNECTIONS: Known[] = [
  {
    ...UNREACHABLE,
    sign: HANG_UP,
    remedy: 'If it uses TLS, start the URL with rediss://. If not, check its maxclients.',
  },
];
const TLS_CONNECTIONS: Known[] = [
  {
    sign: /^ERR_SSL_\w*(CERTIFICATE_REQUIRED|HANDSHAKE_FAILURE)/,
    problem: 'refused the TLS handshake',
    remedy: 'Set its tls-auth-clients to no or optional, since tapecast sends no client certificate.',
  },
  {
    sign: /^ERR_TLS_CERT_ALTNAME_INVALID/,
    problem: 'has a TLS certificate for another host: %s',
    remedy: 'Put a host that the certificate names in the URL.',
  },
  {
    sign: /^CERT_(HAS_EXPIRED|NOT_YET_VALID)/,
    problem: 'has a TLS certificate that is not valid now: %s',
    remedy: "Renew it, or correct this machine's clock.",
  },
  {
    sign: /certificate/,
    problem: 'has a TLS certificate that is not trusted: %s',
    remedy:
      "To trust it, start tapecast with NODE_EXTRA_CA_CERTS set to the PEM file of its authority's certificate, or of its own if it is self-signed.",
  },
  {
    sign: /^ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)/,
    problem: 'does not use TLS on that port',
    remedy: 'Start the URL with redis://, or give its tls-port.',
  },
  {
    ...UNREACHABLE,
    sign: /no answer in/,
    remedy: 'Check that it is running. If it does not use TLS on that port, start the URL with redis://.',
  },
  {
    ...UNREACHABLE,
    sign: HANG_UP,
    remedy:
      'Check its maxclients, and that tls-auth-clients is not yes. If it does not use TLS, start the URL with redis://.',
  },
];

/** By the mode in a server's reply to HELLO. */
export const UNFIT_MODES: Partial<Record<string, Cause>> = {
  cluster: CLUSTER,
  sentinel: {
    problem: 'is a Sentinel, which holds no data',
    remedy: 'Give the URL of the primary that it watches.',
  },
};

export const causeOfReply = (text: string): Cause =>
  REPLIES.find(({ sign }) => sign.test(text)) ?? OTHER_REPLY;

export const causeOfNoConnection = (text: string, usesTls: boolean): Cause =>
  (usesTls ? TLS_CONNECTIONS : PLAIN_CONNECTIONS).find(({ sign }) => sign.test(text)) ?? OTHER_CONNECTION;
