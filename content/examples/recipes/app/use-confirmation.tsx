import { useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";

export function useConfirmation() {
  const [question, setQuestion] = useState("");
  const questionId = useId();
  const dialogRef = useRef<HTMLDialogElement>(null);
  const resolveRef = useRef<(isConfirmed: boolean) => void>(null);
  const declineRequest = () => resolveRef.current?.(false);
  useEffect(() => () => resolveRef.current?.(false), []); // On unmount.

  // Resolves to true only if the user presses Confirm.
  async function confirmWithUser(text: string, signal?: AbortSignal) {
    // One click must never approve two actions.
    if (resolveRef.current) throw new Error("Another action is waiting for the user.");
    const element = dialogRef.current;
    if (!element || signal?.aborted) return false;
    flushSync(() => setQuestion(text));
    element.showModal();
    signal?.addEventListener("abort", declineRequest);
    const timer = setTimeout(declineRequest, 25_000); // Before the agent times out.
    const isConfirmed = await new Promise<boolean>((resolve) => {
      resolveRef.current = resolve;
    });
    resolveRef.current = null;
    clearTimeout(timer);
    signal?.removeEventListener("abort", declineRequest);
    element.close();
    return isConfirmed;
  }

  const dialog = (
    <dialog ref={dialogRef} aria-labelledby={questionId}
      onClose={(event) => event.currentTarget.open || declineRequest()}>
      <p id={questionId}>{question}</p>
      <button type="button" onClick={declineRequest}>Cancel</button>
      <button type="button" onClick={() => resolveRef.current?.(true)}>Confirm</button>
    </dialog>
  );
  return { confirmWithUser, dialog };
}
