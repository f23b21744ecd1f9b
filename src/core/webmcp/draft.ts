/** The revision of the draft that the site describes. `@webref/idl` is pinned to the release that has its IDL. */
export const DRAFT_DATE = "2026-12-29";

/** The last revision that defined `document.modelContext` as Chrome implements it. */
export const FORMER_DRAFT_DATE = "2026-11-24";
export const FORMER_DRAFT_COMMIT = "47e2b993ea9fd0599ffca3f58588eb3fd5f474f2";

export const DRAFT_URL = "https://webmachinelearning.github.io/webmcp/";

export const DRAFT_REPOSITORY_URL = "https://github.com/webmachinelearning/webmcp";
