import { MAX_BYTES } from "../../core/manifest/limits.ts";

/** Stops reading after the chunk that exceeds `maxBytes`, so that it also returns for an infinite stream. */
export async function readBounded(
  stream: AsyncIterable<Uint8Array> | Uint8Array[],
  maxBytes = MAX_BYTES,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    byteCount += chunk.length;
    if (byteCount > maxBytes) break;
  }
  return Buffer.concat(chunks);
}
