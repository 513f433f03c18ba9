import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import * as z from 'zod/mini';
import { writeAtomically } from '../../node/atomic-write';

export const themeSchema = z.enum(['system', 'light', 'dark']);
export const overviewLayoutSchema = z.enum(['optimiser', 'analysis']);

const boundsSchema = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() });

/** An invalid entry falls back to its default, without affecting the others. */
const settingsSchema = z.object({
  bounds: z.catch(z.optional(boundsSchema), undefined),
  maximised: z.catch(z.boolean(), false),
  zoomLevel: z.catch(z.number(), 0),
  theme: z.catch(themeSchema, 'system'),
  overviewLayout: z.catch(overviewLayoutSchema, 'optimiser'),
  lastFolder: z.catch(z.optional(z.string()), undefined),
  /** Newest first. Each entry is the paths that were opened together. */
  recent: z.catch(z.array(z.array(z.string()).check(z.minLength(1))), []),
});

type SettingValues = z.infer<typeof settingsSchema>;

/** The settings that persist between launches. */
export class Settings {
  private readonly path = join(app.getPath('userData'), 'settings.json');
  values: Readonly<SettingValues>;
  /** Settles when all changes so far are on disk. */
  pendingWrite = Promise.resolve();

  constructor() {
    try {
      this.values = settingsSchema.parse(JSON.parse(readFileSync(this.path, 'utf8')));
    } catch {
      this.values = settingsSchema.parse({});
    }
  }

  update(change: Partial<SettingValues>): void {
    this.values = { ...this.values, ...change };
    // A locked-down profile may be read-only. The settings then last only until the app quits.
    this.pendingWrite = this.pendingWrite
      .then(() => writeAtomically(this.path, [Buffer.from(JSON.stringify(this.values, null, 2))]))
      .catch(() => {});
  }
}
