/** A target could not be checked, for example because of a missing file or a network error. `message` is one line. */
export class TargetError extends Error {}
