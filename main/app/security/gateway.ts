/** The only IPC entry point. It validates each message's sender, then its envelope, then its arguments. */
import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from 'electron';
import type { BirpcReturn } from 'birpc';
import * as z from 'zod/mini';
import { connectRpc } from '#shared/engine/rpc';
import { commands, type Command } from '#shared/platform/commands';
import { channels, type MainCalls, type WindowCalls } from '#shared/platform/desktop-calls';
import { APP_ORIGIN } from './page-protocol';
import { overviewLayoutSchema, themeSchema } from '../storage/settings';

const textSchema = z.string();
const bytesSchema = z.instanceof(Uint8Array<ArrayBufferLike>);
const fileSchema = z.object({ id: textSchema, name: textSchema, size: z.number() });
const filtersSchema = z.array(z.object({ name: textSchema, extensions: z.array(textSchema) }));
const noArguments = z.tuple([]);

const argumentSchemas: { [Name in keyof MainCalls]: z.ZodMiniType<Parameters<MainCalls[Name]>> } = {
  requestEnginePorts: noArguments,
  restartEngine: noArguments,
  requestPendingFiles: noArguments,
  chooseFiles: z.tuple([filtersSchema]),
  openDropped: z.tuple([textSchema]),
  store: z.tuple([textSchema, bytesSchema]),
  releaseCopy: z.tuple([fileSchema]),
  hasChanged: z.tuple([fileSchema]),
  findCompanion: z.tuple([fileSchema]),
  listRecentFiles: noArguments,
  openRecent: z.tuple([textSchema]),
  addRecentFiles: z.tuple([z.array(fileSchema)]),
  chooseTarget: z.tuple([textSchema, filtersSchema]),
  write: z.tuple([fileSchema, bytesSchema]),
  printToPdf: z.tuple([textSchema, textSchema]),
  getWebEdition: noArguments,
  getRecoveryTarget: noArguments,
  discardRecovery: noArguments,
  readRecoveredWork: noArguments,
  discardRecoveredWork: noArguments,
  setDocument: z.tuple([z.nullable(textSchema), z.boolean()]),
  setEnabledCommands: z.tuple([z.array(z.enum(Object.keys(commands) as Command[]))]),
  getTheme: noArguments,
  setTheme: z.tuple([themeSchema]),
  getOverviewLayout: noArguments,
  setOverviewLayout: z.tuple([overviewLayoutSchema]),
  readLicences: noArguments,
};

/** birpc's request or response. */
const messageSchema = z.union([
  z.object({ t: z.literal('q'), m: textSchema, a: z.array(z.unknown()) }),
  z.object({ t: z.literal('s'), i: textSchema }),
]);

function withValidation(name: string, call: (...args: unknown[]) => unknown): typeof call | undefined {
  if (!Object.hasOwn(argumentSchemas, name)) return undefined;
  return (...args) => {
    const { success, data } = argumentSchemas[name as keyof MainCalls].safeParse(args);
    if (!success) throw new Error(`${name} was called with the wrong arguments`);
    return call(...data);
  };
}

export function setUpGateway(
  contents: WebContents,
  calls: MainCalls,
  grantDropped: (paths: string[]) => string,
): BirpcReturn<WindowCalls, MainCalls> {
  const isTrustedSender = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    sender === contents && senderFrame?.parent === null && senderFrame.origin === APP_ORIGIN;

  ipcMain.handle(channels.drop, (event, paths) =>
    isTrustedSender(event) ? grantDropped(z.array(textSchema).parse(paths)) : null,
  );
  return connectRpc<WindowCalls, MainCalls>(
    calls,
    {
      post: (message) => void (contents.isDestroyed() || contents.send(channels.calls, message)),
      on: (receive) =>
        ipcMain.on(channels.calls, (event, message) => {
          if (isTrustedSender(event) && messageSchema.safeParse(message).success) receive(message);
        }),
    },
    { resolver: withValidation },
  );
}
