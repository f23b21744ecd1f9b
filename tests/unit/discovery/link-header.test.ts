import { expect, test } from "vitest";
import { parseManifestLinks } from "../../../src/core/discovery/link-header.ts";

test.each([
  ['</a>; rel="mcp-manifest"', ["/a"]],
  ["</a>;rel=mcp-manifest", ["/a"]],
  ['</a> ; REL = "alternate MCP-Manifest"', ["/a"]],
  ['</font>; rel=preload; crossorigin, </a>; rel="mcp-manifest"', ["/a"]],
  ['</a,b;c>; title="x, <y>; \\"z\\""; rel=mcp-manifest, </b>; rel=mcp-manifest', ["/a,b;c", "/b"]],
  ['</a>; title="; rel=mcp-manifest"', []],
  ["</a>; rel=next; rel=mcp-manifest", []],
  ['</a>; rel="mcp-manifest-v2"', []],
  ['/a; rel="mcp-manifest"', []],
  ["", []],
])("%s", (header, targets) => {
  expect(parseManifestLinks(header)).toEqual(targets);
});
