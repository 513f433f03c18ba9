#!/usr/bin/env node
/** The entry point of the command, and of each of its threads. */
import { createRequire, enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

// The build fills this cache. It applies only to modules that are loaded after this call.
enableCompileCache({ directory: join(__dirname, 'compile-cache'), portable: true });
const loadChunk = createRequire(__filename);
for (const entry of isMainThread ? ['./threads.cjs', './command.cjs'] : ['./thread.cjs']) loadChunk(entry);
