import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { findNodeAtLocation, parseTree } from "jsonc-parser";

const REGION_MARKER = /^\s*(?:\/\/|#|<!--|\/\*)\s*#?(end)?region\b\s*([\w-]*)/;

interface ExcerptOptions {
  region?: string | undefined;
  pointer?: string | undefined;
}

function findRegionLines(lines: string[], name: string): string[] | undefined {
  const start = lines.findIndex((line) => REGION_MARKER.exec(line)?.[2] === name);
  if (start < 0) return undefined;
  let depth = 0;
  for (let end = start; end < lines.length; end++) {
    const marker = REGION_MARKER.exec(lines[end] ?? "");
    if (marker) depth += marker[1] ? -1 : 1;
    if (depth === 0) return lines.slice(start + 1, end);
  }
  return undefined;
}

function dedent(lines: string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}

/** Returns the displayed text of an example: the whole file, its `region`, or the value at the JSON `pointer`. */
export function readExample(file: string, { region, pointer }: ExcerptOptions = {}): string {
  const filePath = path.join("content/examples", file);
  if (!existsSync(filePath)) throw new Error(`${filePath} does not exist`);
  const text = new TextDecoder().decode(readFileSync(filePath));
  const allLines = text.split(/\r?\n/);
  const lines = pointer ? findPointerLines(text, pointer) : region ? findRegionLines(allLines, region) : allLines;
  if (!lines) throw new Error(`${filePath} has no ${pointer ? `value at ${pointer}` : `closed region "${region}"`}`);
  return dedent(lines.filter((line) => !REGION_MARKER.test(line)))
    .join("\n")
    .trimEnd();
}

/** Preserves the file's formatting, which is more compact than that of `JSON.stringify`. */
function findPointerLines(json: string, pointer: string): string[] | undefined {
  const segments = pointer.split("/").slice(1);
  const tree = parseTree(json);
  const node =
    tree &&
    findNodeAtLocation(
      tree,
      segments.map((segment) => (/^\d+$/.test(segment) ? Number(segment) : segment)),
    );
  if (!node) return undefined;
  const indent = /^ */.exec(json.slice(json.lastIndexOf("\n", node.offset) + 1))?.[0] ?? "";
  return (indent + json.slice(node.offset, node.offset + node.length)).split(/\r?\n/);
}
