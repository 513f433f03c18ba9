/** What the build targets have in common. */
import { builtinModules } from 'node:module';
import vue from '@vitejs/plugin-vue';
import { build, mergeConfig, type InlineConfig } from 'vite';
import { createHighsPlugin } from './highs-plugin.ts';
import { resolveProjectPath } from './project.ts';

interface NodeBundleOptions {
  format?: 'es' | 'cjs';
  emptyOutDir?: boolean;
  /** By default the Node of the oldest Electron that the app is tested on. */
  target?: string;
}

const commonConfig: InlineConfig = {
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  plugins: [createHighsPlugin()],
  build: { reportCompressedSize: false },
};

/** Bundles `entries` (name → source path) and their libraries for Node. */
export async function bundleForNode(
  entries: Record<string, string>,
  outputDirectory: string,
  { format = 'es', emptyOutDir = true, target = 'node20.18' }: NodeBundleOptions = {},
): Promise<void> {
  const extension = format === 'es' ? 'js' : 'cjs';
  const input = Object.entries(entries).map(([name, path]) => [name, resolveProjectPath(path)]);
  await build(
    mergeConfig(commonConfig, {
      root: resolveProjectPath(),
      ssr: { noExternal: true },
      build: {
        ssr: true,
        // A report carries its fonts.
        assetsInlineLimit: Infinity,
        minify: true,
        target,
        outDir: resolveProjectPath(outputDirectory),
        emptyOutDir,
        rolldownOptions: {
          input: Object.fromEntries(input),
          external: ['electron', ...builtinModules],
          output: {
            format,
            entryFileNames: `[name].${extension}`,
            chunkFileNames: `[name]-[hash].${extension}`,
          },
        },
      },
    }),
  );
}

/** Bundles the renderer, with `config` on top of what both editions share. */
export function bundlePage(config: InlineConfig): ReturnType<typeof build> {
  const pageConfig = {
    root: resolveProjectPath('renderer'),
    base: './',
    plugins: [vue()],
    define: { __VUE_OPTIONS_API__: false },
    build: {
      target: 'chrome130',
      emptyOutDir: true,
      modulePreload: { polyfill: false },
      chunkSizeWarningLimit: 8000,
    },
  };
  return build(mergeConfig(mergeConfig(commonConfig, pageConfig), config));
}
