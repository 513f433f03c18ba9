export * from './document/changed-sources';
export * from './document/lesson';
export * from './document/marking';
export * from './document/student-data';
export * from './document/workbook';
