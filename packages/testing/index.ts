export * from './sandbox.ts';
export * from './workbook.ts';
