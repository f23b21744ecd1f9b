import { expect, test } from "vitest";
import { redactPassword, resolveTarget } from "../../../src/node/files/target.ts";

test.each([
  ["https://shop.example", "https://shop.example/"],
  ["HTTP://Shop.Example/a?b=1#c", "http://shop.example/a?b=1#c"],
  ["shop.example", "https://shop.example/"],
  ["shop.example/.well-known/mcp.json", "https://shop.example/.well-known/mcp.json"],
  ["bücher.example:8443/shop", "https://xn--bcher-kva.example:8443/shop"],
  ["localhost", "http://localhost/"],
  ["localhost:3000", "http://localhost:3000/"],
  ["shop.localhost:3000", "http://shop.localhost:3000/"],
  ["127.0.0.1:8080/docs/", "http://127.0.0.1:8080/docs/"],
  ["[::1]:8080", "http://[::1]:8080/"],
  ["staging:8443", "https://staging:8443/"],
])("%s is the site %s", (argument, href) => {
  expect(resolveTarget(argument).url.href).toBe(href);
});

test.each([
  "mcp.jsno",
  "manifest.jso",
  "mcp.json.orig",
  "notes.md",
  "mcp.jsno.json",
  "response.txt",
  "manifest",
  "site/mcp.json",
  ".well-known/mcp.json",
  "C:\\mcp.json",
  "v1.2",
  "",
])("%j is a missing file, not a host", (argument) => {
  expect(() => resolveTarget(argument)).toThrow("No such file");
});

test("a directory resolves to the manifest in it", () => {
  expect(resolveTarget("content/examples/store")).toEqual({ type: "file", path: "content/examples/store/mcp.json" });
  expect(() => resolveTarget("src")).toThrow("Searched: .well-known/mcp.json");
});

test.each([
  ["ftp://shop.example/", "expected an http"],
  ["https://", "expected an http"],
  ["me:secret@shop.example", /user name and password.*inspect.*BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD/],
  ["https://me:secret@shop.example/", /user name and password.*inspect.*BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD/],
])("%s is rejected", (argument, expectedMessage) => {
  expect(() => resolveTarget(argument)).toThrow(expectedMessage);
});

test.each([
  ["me:secret@shop.example/a", "shop.example/a"],
  ["me:se/cr@et@shop.example", "shop.example"],
  ["https://me:se/cr#et@shop.example", "https://shop.example"],
  ["https://token@shop.example", "https://shop.example"],
  ["https://shop.example/@me", "https://shop.example/@me"],
  ["http://localhost:3000/@me", "http://localhost:3000/@me"],
  ["localhost:3000/@me", "localhost:3000/@me"],
  ["C:\\@scope\\mcp.json", "C:\\@scope\\mcp.json"],
])("%s is printed as %s", (argument, expected) => expect(redactPassword(argument)).toBe(expected));
