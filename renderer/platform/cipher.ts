const IV_BYTES = 12;

export interface Cipher {
  /** Identifies the key, and reveals neither it nor its scope. */
  id: string;
  encrypt(bytes: Uint8Array): Promise<Blob>;
  decrypt(encrypted: Blob): Promise<Blob>;
}

/** AES-256-GCM, under a key that is derived from `secret` and from `scope`, such as a page's path. */
export async function createCipher(secret: string, scope: string): Promise<Cipher> {
  const { subtle } = crypto;
  const deriveBytes = (purpose: string): Promise<ArrayBuffer> =>
    subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify([purpose, secret, scope])));
  const key = await subtle.importKey('raw', await deriveBytes('key'), 'AES-GCM', false, [
    'encrypt',
    'decrypt',
  ]);
  return {
    id: new Uint32Array(await deriveBytes('id')).join('-'),
    async encrypt(bytes) {
      const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
      return new Blob([iv, await subtle.encrypt({ name: 'AES-GCM', iv }, key, bytes as BufferSource)]);
    },
    async decrypt(encrypted) {
      const bytes = new Uint8Array(await encrypted.arrayBuffer());
      const iv = bytes.subarray(0, IV_BYTES);
      return new Blob([await subtle.decrypt({ name: 'AES-GCM', iv }, key, bytes.subarray(IV_BYTES))]);
    },
  };
}
