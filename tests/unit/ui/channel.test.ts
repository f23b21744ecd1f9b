import { expect, onTestFinished, test } from "vitest";
import { connectPort, createWorkerClient } from "../../../src/ui/channel.ts";

function connectHandlers(handlers, closeSignal?) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  connectPort(port2, handlers);
  return connectPort<unknown, Record<string, (input: unknown) => unknown>>(port1, {}, closeSignal);
}

test("results that arrive out of order resolve the matching calls", async () => {
  const deferred = Promise.withResolvers();
  const call = connectHandlers({ slow: () => deferred.promise, double: (number) => number * 2 });
  const slowCall = call("slow");
  expect(await call("double", 21)).toBe(42);
  deferred.resolve("late");
  expect(await slowCall).toBe("late");
});

test.each([
  [new TypeError("wrong"), "TypeError: wrong"],
  [new DOMException("taken", "InvalidStateError"), "InvalidStateError: taken"],
  [null, "Error: null"],
])("a thrown %s keeps its name and message", async (thrown, text) => {
  const call = connectHandlers({ fail: () => Promise.reject(thrown) });
  expect(await call("fail").catch(String)).toBe(text);
});

test("aborting a call aborts its handler's signal, even after the result", async () => {
  const aborted = Promise.withResolvers();
  const call = connectHandlers({
    hold: (_, signal) => signal.addEventListener("abort", () => aborted.resolve(signal.aborted)),
  });
  const controller = new AbortController();
  await call("hold", undefined, controller.signal);
  controller.abort();
  expect(await aborted.promise).toBe(true);
});

test("aborting closeSignal rejects pending and later calls", async () => {
  const controller = new AbortController();
  const call = connectHandlers({ hang: () => new Promise(() => {}) }, controller.signal);
  const pendingCall = call("hang");
  controller.abort(new Error("closed"));
  await expect(pendingCall).rejects.toThrow("closed");
  await expect(call("hang")).rejects.toThrow("closed");
});

test("a worker client starts its worker on the first call, and again after termination or a load error", async () => {
  const workers = [];
  const client = createWorkerClient<Record<string, () => unknown>>(() => {
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port1.close());
    const worker = Object.assign(port1, { terminate: () => port1.close() });
    const workerCount = workers.push(worker);
    connectPort(port2, { getWorkerCount: () => workerCount, hang: () => new Promise(() => {}) });
    return worker;
  }, "load error");
  expect(workers).toHaveLength(0);
  expect([await client.call("getWorkerCount"), await client.call("getWorkerCount")]).toEqual([1, 1]);

  const terminatedCall = client.call("hang");
  client.terminate(new Error("timeout"));
  await expect(terminatedCall).rejects.toThrow("timeout");

  const failedCall = client.call("hang");
  workers[1].dispatchEvent(new Event("error"));
  await expect(failedCall).rejects.toThrow("load error");
  expect(await client.call("getWorkerCount")).toBe(3);
});
