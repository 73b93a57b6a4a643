import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

export const hasRedisServer = (): boolean => spawnSync('redis-server', ['--version']).status === 0;

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Resolves once the process has printed the text, and rejects if it ends first. */
export function printed(child: ChildProcess, text: string): Promise<void> {
  let output = '';
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream?.on('data', (chunk: Buffer) => {
        if ((output += String(chunk)).includes(text)) resolve();
      });
    child.on('error', reject).on('close', () => reject(new Error(`It ended before "${text}":\n${output}`)));
  });
}

/** A Redis of our own on loopback. It saves nothing unless `flags` say so. */
export async function startRedis(port: number, folder: string, flags: string[] = []): Promise<ChildProcess> {
  const settings = ['--port', String(port), '--bind', '127.0.0.1', '--dir', folder, '--save', ''];
  const server = spawn('redis-server', [...settings, ...flags]);
  await printed(server, 'Ready to accept connections');
  return server;
}
