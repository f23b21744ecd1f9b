/** After this many milliseconds, the status line reports that search is slow to load. */
export const SLOW_SEARCH_TIMEOUT_MS = 6000;
