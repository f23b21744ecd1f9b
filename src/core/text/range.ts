/** Offsets and lengths count UTF-16 code units, as editors do. */
export interface TextRange {
  offset: number;
  length: number;
}

/** Both start at 1. */
export interface LinePosition {
  line: number;
  column: number;
}

/** A range in a named file. `offset` and `length` are 0 if the file's text is not available. */
export interface SourceLocation extends TextRange, LinePosition {
  /** A file's path or URL. */
  source: string;
}
