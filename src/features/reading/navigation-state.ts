/** State shared by the inline page script and the client router, which loads later. */
export interface NavigationState {
  /** The path of the displayed page. */
  path: string;
  /** True if a full page load may be in progress. */
  isLeaving: boolean;
}

/** Reloads on Back or Forward to a same-document history entry whose content is not in memory, as after a reload. */
export function reloadIfPathChanged({ path }: NavigationState): void {
  document.body.hidden = location.pathname !== path;
  if (document.body.hidden) location.reload();
}
