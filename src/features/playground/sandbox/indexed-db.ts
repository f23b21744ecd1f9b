// A separate bundle, sent to the frame only if the user's code contains `indexedDB`.
import * as fakeIndexedDb from "fake-indexeddb";

for (const [name, value] of Object.entries(fakeIndexedDb)) {
  if (/^(IDB|indexedDB)/.test(name)) Object.defineProperty(globalThis, name, { value, writable: true });
}
