/** One file, after decompression. It waits on disk, not in memory. */
export const MAX_FILE_BYTES = 1024 ** 3;

/** One record or row, in characters. It is in memory whole. */
export const MAX_RECORD_SIZE = 64 * 1024 ** 2;

/** Room for a user's deepest value inside the levels that an export puts around it. */
export const MAX_RECORD_DEPTH = 512;

// A few bytes can stand for an object of a hundred, so size alone does not bound memory.
export const MAX_RECORD_VALUES = 4_000_000;

export const RECORD_TOO_LARGE = `It is larger than ${MAX_RECORD_SIZE / 1024 ** 2} MB, the limit for one record`;

/** A workbook, and all that is unpacked of it together. Unlike text, its sheet is in memory whole. */
export const MAX_WORKBOOK_BYTES = 128 * 1024 ** 2;

export const MAX_COLUMNS = 2000;
