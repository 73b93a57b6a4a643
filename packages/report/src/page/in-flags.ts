import { diagnosisSettings, settingsSchema, tuningSchema } from '@tapecast/engine';
import { inCommandLineTerms } from '@tapecast/words';

/** A page reads the same whether the SDK or the command line wrote it, and names flags. */
export const inFlags = (text: string): string =>
  inCommandLineTerms(text, { schemas: [settingsSchema, tuningSchema] });

/** Only a diagnosis has a flag for `period`; elsewhere that is a model's option. */
export const inDiagnosisFlags = (text: string): string =>
  inCommandLineTerms(text, { schemas: [diagnosisSettings, settingsSchema] });
