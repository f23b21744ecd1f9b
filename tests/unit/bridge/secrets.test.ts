import { expect, test } from "vitest";
import { createSecretRedactor } from "../../../src/node/bridge/secrets.ts";

function createRedactor(headerValue) {
  const redactor = createSecretRedactor();
  redactor.addHeaderValue(headerValue);
  return redactor;
}

test.each([
  ["Bearer sk_live_abcdef123", "Invalid token: sk_live_abcdef123", "Invalid token: [hidden]"],
  ["Bearer sk_live_abcdef123", "limit_sk_live_abcdef123x", "limit_[hidden]x"],
  ['Token token="abcdef123", v=1', "No abcdef123.", "No [hidden]."],
  [`Basic ${btoa("account:hunter22")}`, "account: bad hunter22", "account: bad [hidden]"],
  [`Basic ${btoa("sk_abcdef:")}`, "No sk_abcdef", "No [hidden]"],
  ["a/b+c=d&e", String.raw`"a\/b\u002Bc\u003dd\u0026e"`, '"[hidden]"'],
  ["a/b+c=d&e", "?key=a%2fb%2Bc%3Dd%26e <b>a&#x2F;b&#43;c=d&amp;e</b>", "?key=[hidden] <b>[hidden]</b>"],
  ["123456", String.raw`{"key":123456,"log":"key\n123456"}`, String.raw`{"key":"[hidden]","log":"key\n[hidden]"}`],
  ["123456", "Bearer%20123456", "Bearer%20[hidden]"],
])("with the key %s, redacts %s", (key, text, expected) => {
  expect(createRedactor(key).redact(text)).toBe(expected);
});

test.each([
  ["123456", '{"order":91234567,"total":123456.5,"rate":0.123456,"ref":"ORD-123456"}'],
  ["secret", "The secretary"],
  ["test", "A test product"],
])("with the key %s, leaves %s unchanged", (key, text) => {
  expect(createRedactor(key).redact(text)).toBe(text);
});

test("redacts a key of any length from an error body", () => {
  expect(createRedactor("Bearer k9").redactErrorBody("Key k9 is not k99")).toBe("Key [hidden] is not k99");
});
