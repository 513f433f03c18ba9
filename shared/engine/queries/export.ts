export * from './export/report';
export * from './export/script';
export * from './export/data-table';
export * from './export/analysis-script';
