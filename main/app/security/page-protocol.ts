import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { protocol } from 'electron';
import { formatContentPolicy } from '#shared/platform/content-policy';

export const APP_ORIGIN = 'app://slopewise';
export const PAGE_URL = `${APP_ORIGIN}/index.html`;

/** Resolves a path under dist/. This module's bundle is in dist/app. */
export const resolveDistPath = (...names: string[]): string => join(import.meta.dirname, '..', ...names);

const mediaTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Must run before the app is ready. */
export function declarePageProtocol(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Serves the built page and nothing else. */
export function setUpPageProtocol(): void {
  const directory = resolveDistPath('page') + sep;
  protocol.handle('app', async ({ url }) => {
    const path = join(directory, new URL(url).pathname);
    const isPageAsset = url.startsWith(`${APP_ORIGIN}/`) && path.startsWith(directory);
    const body = isPageAsset ? await readFile(path).catch(() => null) : null;
    if (!body) return new Response(null, { status: 404 });
    return new Response(body, {
      headers: {
        'Content-Type': mediaTypes[extname(path)] ?? 'application/octet-stream',
        'Content-Security-Policy': formatContentPolicy({ scripts: "'self'", assets: "'self'" }),
        'X-Content-Type-Options': 'nosniff',
      },
    });
  });
}
