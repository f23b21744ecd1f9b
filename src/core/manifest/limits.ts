export const MAX_BYTES = 10 * 1024 * 1024;
export const MAX_DEPTH = 64;
/** Each value costs memory, however short it is. 10,000 typical tools have about 200,000 values. */
export const MAX_VALUE_COUNT = 1_000_000;
export const MAX_RECOVERED_ERROR_COUNT = 250_000;
