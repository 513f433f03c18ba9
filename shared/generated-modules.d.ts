/** Made by tools/highs-plugin.ts. */
declare module 'virtual:highs-deflated' {
  const base64: string;
  export default base64;
}

/** Made by tools/assemble.ts. */
declare module '*.wasm' {
  const base64: string;
  export default base64;
}

/** Made by Vite: a style sheet with its imports resolved. */
declare module '*.css?inline' {
  const css: string;
  export default css;
}
