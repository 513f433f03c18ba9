import { app, BrowserWindow, session } from 'electron';
import { formatContentPolicy } from '#shared/platform/content-policy';
import { lockedPreferences } from '../security/lockdown';

const LETTER_COUNTRIES = ['US', 'CA', 'MX', 'PH'];

let printCount = 0;

/** Lays the page out in a hidden window that has no scripts, no bridge and no files. */
export async function renderPdf(html: string): Promise<Uint8Array> {
  const printSession = session.fromPartition(`print-${printCount++}`);
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': formatContentPolicy({ scripts: "'none'" }),
  };
  printSession.protocol.handle('app', () => new Response(html, { headers }));
  const window = new BrowserWindow({
    show: false,
    webPreferences: { ...lockedPreferences, javascript: false, session: printSession },
  });
  try {
    await window.loadURL('app://report/');
    return await window.webContents.printToPDF({
      pageSize: LETTER_COUNTRIES.includes(app.getLocaleCountryCode()) ? 'Letter' : 'A4',
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
    });
  } finally {
    window.destroy();
    printSession.protocol.unhandle('app');
  }
}
