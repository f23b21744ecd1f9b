import * as fc from "fast-check";
import { findNodeAtOffset, getNodePath, parseTree } from "jsonc-parser";
import { expect, test } from "vitest";
import { toPointer } from "../../../src/core/json/pointer.ts";
import { isJson, parseJsonTree, toPlainValue } from "../../../src/core/json/tree.ts";
import { fixManifest } from "../../../src/core/linter/fix-manifest.ts";
import { lintManifest } from "../../../src/core/linter/lint-manifest.ts";
import { scanJsonSyntax } from "../../../src/core/manifest/error-recovery.ts";
import { anyText, changedManifest } from "./arbitraries.ts";
import { SEEDED } from "./support.ts";

const assertProperty = (arbitrary, check) =>
  fc.assert(
    fc.property(arbitrary, (value) => void check(value)),
    SEEDED,
  );
const getLocations = (text) => lintManifest(text).findings.flatMap((finding) => [finding, ...finding.repeats]);

test("no text throws, and every location is inside it, on the line that it names", () =>
  assertProperty(anyText, (text) => {
    for (const { offset, length, line, column } of getLocations(text)) {
      expect(Math.min(offset, length)).toBeGreaterThanOrEqual(0);
      expect(offset + length).toBeLessThanOrEqual(text.length);
      const lines = text
        .slice(0, offset)
        .replace(/^\uFEFF/, "")
        .split(/\r\n?|\n/);
      expect({ line, column }).toEqual({ line: lines.length, column: lines.at(-1).length + 1 });
    }
  }));

test("a second parser finds each pointer at its offset", () =>
  assertProperty(changedManifest, (text) => {
    const tree = parseTree(text);
    for (const { offset, pointer } of getLocations(text)) {
      expect(toPointer(getNodePath(findNodeAtOffset(tree, offset)))).toBe(pointer);
    }
  }));

test("fixing twice changes nothing more, and changes something exactly when a finding is fixable", () =>
  assertProperty(anyText, (text) => {
    const fixed = fixManifest(text);
    expect(fixManifest(fixed.text)).toEqual({ text: fixed.text, count: 0, changes: [] });
    expect(fixed.text !== text).toBe(lintManifest(text).findings.some((finding) => finding.fixable));
  }));

test("the changes that are shown are all that a fix does", () =>
  assertProperty(anyText, (text) => {
    const { text: fixed, changes } = fixManifest(text);
    const replayed = changes.reduceRight(
      (current, { offset, length, added }) => current.slice(0, offset) + added + current.slice(offset + length),
      text,
    );
    expect(replayed).toBe(fixed);
  }));

test("fixes leave JSON as JSON", () =>
  assertProperty(changedManifest, (text) => expect(isJson(fixManifest(text).text)).toBe(true)));

test("the tree equals the result of JSON.parse", () =>
  assertProperty(fc.json(), (text) =>
    expect(JSON.stringify(toPlainValue(parseJsonTree(text)))).toBe(JSON.stringify(JSON.parse(text))),
  ));

test("a BOM, CRLF and tabs change no finding", () =>
  assertProperty(changedManifest, (text) => {
    const windowsText = `\uFEFF${text.replace(/^ +/gm, (indent) => "\t".repeat(indent.length)).replaceAll("\n", "\r\n")}`;
    const summarizeFindings = (source) => getLocations(source).map(({ offset, repeats, ...rest }) => rest);
    expect(summarizeFindings(windowsText)).toEqual(summarizeFindings(text));
  }));

test("scanJsonSyntax reports an error exactly when the text is not JSON", () =>
  assertProperty(anyText, (text) => {
    if (!/^[{[]/.test(text)) return;
    const { recoveredErrors, fatalError } = scanJsonSyntax(text);
    expect(recoveredErrors.length === 0 && !fatalError).toBe(isJson(text));
  }));
