/** Separate from site.ts, so that the client router's bundle does not include the utilities' text. */
export const UTILITY_PATHS = { validator: "/validator/", builder: "/builder/", playground: "/playground/" } as const;
