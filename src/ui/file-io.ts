type OpenFile = (file: File) => void;

/** Returns a `change` listener for an `<input type="file">`. */
export const createFilePickListener = (openFile: OpenFile) => (event: Event) => {
  const input = event.currentTarget as HTMLInputElement;
  const [file] = input.files ?? [];
  if (file) openFile(file);
  // Otherwise picking the same file again, after editing it, fires no event.
  input.value = "";
};

/** Opens a file dropped anywhere on the page. `target` has the class `dropping` during the drag. */
export function listenForFileDrops(target: Element, openFile: OpenFile): void {
  const highlightTarget = (isHighlighted: boolean) => target.classList.toggle("dropping", isHighlighted);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlightTarget(true);
  });
  addEventListener("dragleave", () => highlightTarget(false));
  addEventListener("drop", (event) => {
    highlightTarget(false);
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
}

export function downloadFile(fileName: string, content: BlobPart): void {
  // With a text MIME type, some browsers append their own file extension.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // Delayed, because the browser reads the blob asynchronously.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
