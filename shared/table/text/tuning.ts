/** Tests vary these, since no result may depend on them. */
export const scanTuning = { chunkBytes: 1 << 19, threadedBytes: 6_000_000 };
