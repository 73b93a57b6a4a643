/** A word without its letter case, accents, digits, spaces and punctuation. */
export const plain = (text: string): string => text.toLowerCase().normalize('NFKD').replace(/\P{L}/gu, '');

/** The `plain` forms that a known word may arrive in: accented letters are lost from a file that is not Unicode. */
export function spellings(word: string): string[] {
  const withoutAccented = plain(word.replace(/[\u00c0-\u024f]/g, ''));
  return [plain(word), plain(word.replaceAll('ł', 'l').replaceAll('ö', 'oe')), withoutAccented].filter(
    Boolean,
  );
}
