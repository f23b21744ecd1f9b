import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { Connection } from "../../../src/node/browser/driver/connection.ts";
import { ignoreProtocolError, TargetCloseError, TimeoutError } from "../../../src/node/browser/driver/errors.ts";

function createConnection() {
  const input = new PassThrough();
  const connection = new Connection(new PassThrough(), input);
  const emitMessage = (message) => input.write(`${JSON.stringify(message)}\0`);
  return { connection, emitMessage, browser: connection.getSession(undefined, 60_000) };
}

test("a command times out with its method's name, and ignoreProtocolError rethrows that", async () => {
  const command = createConnection().browser.withTimeout(1).send("Page.enable").catch(ignoreProtocolError);
  await expect(command).rejects.toThrow(TimeoutError);
  await expect(command).rejects.toThrow("Page.enable");
});

test.each([
  { method: "Target.detachedFromTarget", params: { sessionId: "page" } },
  { method: "Inspector.targetCrashed", sessionId: "page" },
])("$method rejects the commands of the target and its descendants only", async (event) => {
  const { browser, emitMessage } = createConnection();
  emitMessage({ method: "Target.attachedToTarget", sessionId: "page", params: { sessionId: "frame" } });
  const commands = ["page", "frame", "other"].map((id) => browser.getChild(id).send("Page.enable"));
  emitMessage(event);
  emitMessage({ id: 3, result: {} });
  const closed = { status: "rejected", reason: expect.any(TargetCloseError) };
  expect(await Promise.allSettled(commands)).toEqual([closed, closed, { status: "fulfilled", value: {} }]);
  await expect(browser.getChild("frame").send("Page.enable")).rejects.toThrow(TargetCloseError);
});

test("closing the connection rejects pending and later commands with the reason", async () => {
  const { connection, browser } = createConnection();
  const command = browser.getChild("page").send("Page.enable");
  connection.close("The browser exited.");
  await expect(command).rejects.toThrow("The browser exited.");
  await expect(browser.send("Browser.getVersion")).rejects.toThrow(TargetCloseError);
});
