import { join } from 'node:path';
import { MessageChannelMain, utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron';
import type { Files } from '#shared/base/files';
import { serveFiles } from '#shared/engine/remote-files';
import { wrapElectronPort } from '../node/ports';
import { serveTransfers } from '../node/transfer-sender';

/** The minimum interval between starts, so that a crashing engine is not restarted in a tight loop. */
const MIN_RESTART_INTERVAL_MS = 1000;

/** Keeps one utility process running, and gives the page a port to each new one. */
export class EngineProcess {
  private child?: UtilityProcess;
  private pendingPort?: MessagePortMain;
  private deliver?: (port: MessagePortMain) => void;
  private stopped = false;

  constructor(private readonly files: Files) {
    this.start();
  }

  /** A page that has been reloaded gets a new engine, since a port can be transferred only once. */
  connect(deliver: (port: MessagePortMain) => void): void {
    this.deliver = deliver;
    if (this.pendingPort) this.deliverPort();
    else this.restart();
  }

  /** The renderer has exited: ports are queued for the next one. */
  disconnect(): void {
    this.deliver = undefined;
  }

  restart(): void {
    this.child?.kill();
  }

  stop(): void {
    this.stopped = true;
    this.child?.kill();
  }

  private start(): void {
    if (this.stopped) return;
    const startedAt = performance.now();
    const [filesChannel, transferChannel, pageChannel] = Array.from(
      { length: 3 },
      () => new MessageChannelMain(),
    );
    const abortWrites = serveFiles(this.files, wrapElectronPort(filesChannel.port1));
    const closeTransferFile = serveTransfers(this.files, wrapElectronPort(transferChannel.port1));

    this.child = utilityProcess.fork(join(import.meta.dirname, 'engine.js'), [], {
      serviceName: 'Slopewise engine',
      execArgv: ['--js-flags=--expose-gc'],
    });
    this.child.postMessage(null, [filesChannel.port2, transferChannel.port2, pageChannel.port2]);
    this.child.once('exit', () => {
      this.child = this.pendingPort = undefined;
      abortWrites();
      void closeTransferFile();
      for (const { port1 } of [filesChannel, transferChannel]) port1.close();
      setTimeout(() => this.start(), Math.max(0, startedAt + MIN_RESTART_INTERVAL_MS - performance.now()));
    });

    this.pendingPort = pageChannel.port1;
    this.deliverPort();
  }

  private deliverPort(): void {
    if (!this.deliver || !this.pendingPort) return;
    this.deliver(this.pendingPort);
    this.pendingPort = undefined;
  }
}
