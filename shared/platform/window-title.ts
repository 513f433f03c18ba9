export const formatWindowTitle = (name: string | null, modified: boolean): string =>
  name === null ? 'Slopewise' : `${modified ? '• ' : ''}${name} – Slopewise`;
