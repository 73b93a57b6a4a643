import { messageOf, TapecastError } from '@tapecast/engine';
import { readBytes } from './bytes.ts';
import { decode } from './formats/sheets.ts';

/** The options in a JSON or YAML file. They are checked where they are used. */
export async function readConfig(path: string): Promise<Record<string, unknown>> {
  const [bytes, yaml] = await Promise.all([readBytes(path), import('yaml')]);
  let config: unknown;
  try {
    config = yaml.parse(decode(bytes), { logLevel: 'error' });
  } catch (cause) {
    const [problem] = messageOf(cause)
      .replace('Maximum call stack size exceeded', 'It is nested too deeply')
      .split(':\n');
    throw new TapecastError('bad-option', `${path} is not valid JSON or YAML: ${problem}.`, { cause });
  }
  if (typeof config === 'object' && config !== null && !Array.isArray(config)) return { ...config };
  throw new TapecastError('bad-option', `${path} must hold options by name, such as { "horizons": ["1w"] }.`);
}
