/** How each browser is launched, by the name of its Playwright project. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium, findFirefox } from '../../../tools/runtimes.ts';
import { startLoopbackServer } from '../../support/loopback-server.ts';

let firefoxProxy;
let firefoxDownloadDirectory;

export function getFirefoxDownloadDirectory() {
  if (!firefoxDownloadDirectory) {
    firefoxDownloadDirectory = mkdtempSync(join(tmpdir(), 'slopewise-downloads-'));
    process.once('exit', () => rmSync(firefoxDownloadDirectory, { recursive: true, force: true }));
  }
  return firefoxDownloadDirectory;
}

/** Firefox's proxy for every protocol. It forwards nothing, so its `connections` are the attempts to reach a server. */
export const getFirefoxProxy = () => (firefoxProxy ??= startLoopbackServer());

async function getFirefoxPreferences() {
  const { hostname, port } = new URL((await getFirefoxProxy()).url);
  return {
    'network.proxy.type': 1,
    'network.proxy.http': hostname,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': hostname,
    'network.proxy.ssl_port': Number(port),
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    'network.dns.disabled': true,
    // The background services that Playwright's preferences leave on.
    'services.settings.server': 'data:,#remote-settings-dummy/v1',
    'network.captive-portal-service.enabled': false,
    'browser.region.network.url': '',
    'dom.push.connection.enabled': false,
    'extensions.systemAddon.update.enabled': false,
    // The downloads panel would take the focus.
    'browser.download.alwaysOpenPanel': false,
    // The print dialog does not open in headless mode.
    'print.always_print_silent': true,
    print_printer: 'Mozilla Save to PDF',
    'print.printer_Mozilla_Save_to_PDF.print_to_file': true,
    'print.printer_Mozilla_Save_to_PDF.print_to_filename': join(getFirefoxDownloadDirectory(), 'printed.pdf'),
    // Playwright turns this off, which would let the page read other files.
    'security.fileuri.strict_origin_policy': true,
  };
}

export const browsers = {
  web: {
    loadDriver: async () => chromium,
    getUnavailableReason: () =>
      !findChromium() && 'Chromium is not on the PATH, and CHROMIUM_PATH is not set',
    getLaunchOptions: () => ({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] }),
    contextOptions: { permissions: ['clipboard-read', 'clipboard-write'], offline: true },
    hasPickers: true,
  },
  firefox: {
    // From 1.65 Playwright requires `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 does not implement.
    loadDriver: async () => (await import('playwright-for-firefox-esr')).firefox,
    getUnavailableReason: () => !findFirefox() && 'Firefox is not on the PATH, and FIREFOX_PATH is not set',
    getLaunchOptions: async () => ({
      // This channel drives an unpatched Firefox over WebDriver BiDi.
      channel: 'moz-firefox',
      executablePath: findFirefox(),
      downloadsPath: getFirefoxDownloadDirectory(),
      firefoxUserPrefs: await getFirefoxPreferences(),
      // A release build ignores `services.settings.server` without this.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    }),
    contextOptions: {},
    hasPickers: false,
  },
};
