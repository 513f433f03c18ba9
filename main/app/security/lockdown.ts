import { app, type Session, type WebPreferences } from 'electron';

export const lockedPreferences: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
  webgl: false,
};

/** Copying a plot or a table. Reading the clipboard is not allowed: a paste brings its own text. */
const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';

function lockSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, permission, respond) => respond(isAllowed(permission)));
  session.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  session.setDevicePermissionHandler(() => false);
  // The spellchecker would download a dictionary for each of its languages.
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.on('will-download', (event) => event.preventDefault());
  session.protocol.handle('file', () => new Response(null, { status: 403 }));
  session.webRequest.onBeforeRequest(({ url }, respond) =>
    respond({ cancel: !/^(app|data|blob|devtools):/.test(url) }),
  );
}

/** Must run before the app is ready, so that it covers every session and window. */
export function setUpLockdown(): void {
  // Chromium would otherwise look for a proxy on the local network.
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', lockSession);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  });
}
