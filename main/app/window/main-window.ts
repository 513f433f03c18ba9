import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { lockedPreferences } from '../security/lockdown';
import { resolveDistPath, PAGE_URL } from '../security/page-protocol';
import type { Settings } from '../storage/settings';

const DEFAULT_SIZE = { width: 1440, height: 900 };

/** The saved bounds, clamped to a connected display, since the one that they were on may have been unplugged. */
function clampBounds(savedBounds: Rectangle | undefined): Partial<Rectangle> {
  const { workArea } = savedBounds ? screen.getDisplayMatching(savedBounds) : screen.getPrimaryDisplay();
  const width = Math.min((savedBounds ?? DEFAULT_SIZE).width, workArea.width);
  const height = Math.min((savedBounds ?? DEFAULT_SIZE).height, workArea.height);
  if (!savedBounds) return { width, height };
  return {
    width,
    height,
    x: Math.max(workArea.x, Math.min(savedBounds.x, workArea.x + workArea.width - width)),
    y: Math.max(workArea.y, Math.min(savedBounds.y, workArea.y + workArea.height - height)),
  };
}

export function openWindow(settings: Settings): BrowserWindow {
  const { bounds, maximised, theme, zoomLevel } = settings.values;
  nativeTheme.themeSource = theme;
  const window = new BrowserWindow({
    ...clampBounds(bounds),
    minWidth: 640,
    minHeight: 420,
    title: 'Slopewise',
    // Windows and macOS take the icon from the program itself.
    icon: process.platform === 'linux' ? resolveDistPath('..', 'build', 'icon.png') : undefined,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1116' : '#f3f5f8',
    webPreferences: {
      ...lockedPreferences,
      preload: resolveDistPath('app', 'preload.cjs'),
      zoomFactor: 1.2 ** zoomLevel,
    },
  });
  if (maximised) window.maximize();
  window.on('page-title-updated', (event) => event.preventDefault());
  window.on('close', () =>
    settings.update({
      bounds: window.getNormalBounds(),
      maximised: window.isMaximized(),
      zoomLevel: window.webContents.getZoomLevel(),
    }),
  );
  void window.loadURL(PAGE_URL);
  return window;
}

export function focusWindow(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.focus();
}
