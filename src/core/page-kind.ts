/** The values of `data-kind` on `<main>`, in the order in which pages are listed. */
export const PAGE_KINDS = ["home", "tab", "utility", "reference", "rule", "not-found"] as const;

export type PageKind = (typeof PAGE_KINDS)[number];

export const hasSidebar = (kind: PageKind): boolean => kind === "reference" || kind === "rule";
