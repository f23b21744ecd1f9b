/** Announces `message` to screen readers without moving focus. */
export function announceMessage(message: string): void {
  // A new node makes screen readers announce a repeated message again.
  const messageNode = document.createElement("span");
  messageNode.textContent = message;
  document.getElementById("announcer")?.replaceChildren(messageNode);
}
