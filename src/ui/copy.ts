import { announceMessage } from "./announce.ts";

const COPY_TIMEOUT_MS = 8000;
const labels = new WeakMap<HTMLElement, { text: string; timer: number }>();

async function getTextToCopy(button: HTMLElement): Promise<string> {
  const url = button.dataset.copy;
  // Frameworks serialize an attribute without a value as "true".
  if (!url?.startsWith("/")) return button.closest("figure")?.querySelector("pre")?.textContent ?? "";
  const response = await fetch(url, { signal: AbortSignal.timeout(COPY_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`GET ${url} returned HTTP ${response.status}.`);
  return response.text();
}

/** Fallback for insecure contexts, which have no Clipboard API: a `copy` event listener supplies `text`. */
function copyWithExecCommand(text: string): boolean {
  let wasWritten = false;
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    wasWritten = true;
  };
  const wasExecuted = (document as { execCommand(name: string): boolean }).execCommand("copy");
  document.oncopy = null;
  return wasExecuted && wasWritten;
}

async function writeClipboard(text: string | Promise<string>): Promise<boolean> {
  try {
    // WebKit allows a write only during the click event, so pass the promise without awaiting it.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    return copyWithExecCommand(await text);
  }
}

/** Copies `text` (default: the button's code block or file), and shows the result as the button's label. */
export async function copyToClipboard(
  button: HTMLElement,
  text: string | Promise<string> = getTextToCopy(button),
): Promise<void> {
  const label = labels.get(button) ?? { text: button.textContent, timer: 0 };
  labels.set(button, label);
  const scheduleLabel = (delayMs: number, labelText: string) => {
    clearTimeout(label.timer);
    label.timer = window.setTimeout(() => button.replaceChildren(labelText), delayMs);
  };

  scheduleLabel(300, "Copying…");
  const timeout = new Promise((resolve) => setTimeout(resolve, COPY_TIMEOUT_MS));
  const resultLabel = (await Promise.race([writeClipboard(text).catch(() => false), timeout]))
    ? "Copied"
    : "Copy failed";
  announceMessage(resultLabel);
  button.replaceChildren(resultLabel);
  scheduleLabel(2000, label.text);
}
