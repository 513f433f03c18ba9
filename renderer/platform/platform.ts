/** package.json's "imports" resolves `#host` to the desktop host or, when building the web edition, the web one. */
export { platform } from '#host';
