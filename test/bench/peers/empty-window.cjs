// eslint-disable-next-line @typescript-eslint/no-require-imports -- CommonJS is Electron's quickest start.
const { app, BrowserWindow } = require('electron');

app
  .whenReady()
  .then(() => new BrowserWindow({ width: 1280, height: 720 }).loadURL('data:text/html,<p>Empty'));
