import type { FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DumpError, type DumpInput, MAX_DUMP_BYTES, type Pass } from '../../core/dumps/reader';
import { formatCount } from '../../protocol/format';

const CHUNK_BYTES = 2 ** 20;
const GZIP_MAGIC = 0x1f8b;
/** Deflate can shrink nothing by more than this. */
const MAX_DEFLATE_RATIO = 1032;

const LIMIT = `${MAX_DUMP_BYTES / 2 ** 30} GB`;

/** A plain or gzipped file. `onRead` is told before each chunk what part of the file is read, and may throw. */
export async function fileInput(
  file: FileHandle,
  size: number,
  onRead: (fraction: number) => void,
): Promise<DumpInput> {
  if (size > MAX_DUMP_BYTES) throw new DumpError(`the file is larger than ${LIMIT}, which is the limit`);
  const { buffer: magic } = await file.read(Buffer.alloc(2), 0, 2, 0);

  /** Reads each chunk into the buffer that `nextBuffer` gives. */
  async function* stored(nextBuffer: () => Buffer, [from, to]: Pass = [0, 1]): AsyncGenerator<Uint8Array> {
    for (let position = 0; position < size;) {
      onRead(from + ((to - from) * position) / size);
      const { buffer, bytesRead } = await file.read(nextBuffer(), 0, Math.min(CHUNK_BYTES, size - position), position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }

  function plain(pass?: Pass): AsyncGenerator<Uint8Array> {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    return stored(() => buffer, pass);
  }

  async function* unzipped(pass?: Pass): AsyncGenerator<Uint8Array> {
    const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
    // A failure on either side comes out of the loop below.
    pipeline(
      stored(() => Buffer.allocUnsafe(CHUNK_BYTES), pass),
      gunzip,
      () => {},
    );
    let offset = 0;
    try {
      for await (const chunk of gunzip as AsyncIterable<Buffer>) {
        offset += chunk.length;
        if (offset > MAX_DUMP_BYTES) throw new DumpError(`the file unzips to more than ${LIMIT}, which is the limit`);
        yield chunk;
      }
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (!String(code).startsWith('Z_')) throw error;
      const problem = code === 'Z_BUF_ERROR' ? 'cut short' : `damaged: ${message}`;
      throw new DumpError(`the gzip stream is ${problem} (after ${formatCount(offset)} unzipped bytes)`);
    }
  }

  if (magic.readUInt16BE() !== GZIP_MAGIC) return { maxBytes: size, chunks: plain };
  return { maxBytes: Math.min(size * MAX_DEFLATE_RATIO, MAX_DUMP_BYTES), chunks: unzipped };
}
