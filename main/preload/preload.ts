import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { channels, type Bridge } from '#shared/platform/desktop-calls';

const bridge: Bridge = {
  post: (message) => ipcRenderer.send(channels.calls, message),
  on: (receive) => void ipcRenderer.on(channels.calls, (_event, message) => receive(message)),
  async grantDropped(dropped) {
    const paths = dropped.map((file) => webUtils.getPathForFile(file as File));
    return paths.includes('') ? null : ipcRenderer.invoke(channels.drop, paths);
  },
};

contextBridge.exposeInMainWorld('bridge', bridge);

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(channels.enginePort, ({ ports }) =>
  window.postMessage(channels.enginePort, window.location.origin, ports),
);
