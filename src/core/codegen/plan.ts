import { type HttpMethod, readMethod } from "../http/methods.ts";
import { splitEndpoint } from "../http/request.ts";
import {
  createTreeObject,
  getTreeItems,
  getTreeString,
  getTreeValue,
  isTreeObject,
  type JsonTree,
  toPlainValue,
} from "../json/tree.ts";
import { type Auth, readAuth } from "../manifest/auth.ts";

export const LOCAL_SITE_URL = "http://localhost:3000";

export interface ToolPlan {
  /** Its index in the manifest's `tools`. */
  index: number;
  name: string;
  title: string;
  description: string;
  /** Not normalized. */
  endpoint: string;
  /** Set when the endpoint is a full URL. */
  origin: string | undefined;
  method: HttpMethod;
  schema: JsonTree;
  hints: Hints;
}

export type Hints = Record<"readOnlyHint" | "consequentialHint" | "untrustedContentHint", boolean>;

/** What the generators need from a manifest, which may still be incomplete. */
export interface SitePlan {
  auth: Auth;
  tools: ToolPlan[];
  /** The number of tools without a usable name, endpoint or method. */
  skippedToolCount: number;
}

const PLACEHOLDER_ORIGIN = "http://site.invalid";

const getMethod = (tool: JsonTree) => readMethod(toPlainValue(getTreeValue(tool, "method")));

/** Returns the tool's `annotations`, with defaults implied by its method. */
export function getToolHints(tool: JsonTree): Hints {
  const getHint = (name: keyof Hints, implied: boolean) =>
    (getTreeValue(tool, "annotations", name) ?? implied) === true;
  return {
    readOnlyHint: getHint("readOnlyHint", ["GET", "HEAD"].includes(getMethod(tool) ?? "")),
    consequentialHint: getHint("consequentialHint", getMethod(tool) === "DELETE"),
    untrustedContentHint: getHint("untrustedContentHint", false),
  };
}

function planTool(tool: JsonTree, index: number): ToolPlan[] {
  const getString = (key: string) => getTreeString(getTreeValue(tool, key));
  const [name, endpoint, method] = [getString("name"), getString("endpoint"), getMethod(tool)];
  if (!name || !method || !URL.canParse(endpoint, PLACEHOLDER_ORIGIN)) return [];
  const url = new URL(endpoint, PLACEHOLDER_ORIGIN);
  const isPath = endpoint.startsWith("/") && url.origin === PLACEHOLDER_ORIGIN;
  if (!isPath && !/^https:\/\//i.test(endpoint)) return [];
  // Arguments never choose the host.
  if (splitEndpoint(endpoint).origin.includes("{")) return [];
  const schema = getTreeValue(tool, "inputSchema");
  return [
    {
      index,
      name,
      title: getString("title"),
      description: getString("description"),
      endpoint,
      origin: isPath ? undefined : url.origin,
      method,
      schema: isTreeObject(schema) ? schema : createTreeObject({ type: "object" }),
      hints: getToolHints(tool),
    },
  ];
}

export function planSite(manifest: JsonTree): SitePlan {
  const allTools = getTreeItems(getTreeValue(manifest, "tools"));
  const tools = allTools.flatMap(planTool);
  return { auth: readAuth(toPlainValue(manifest)), tools, skippedToolCount: allTools.length - tools.length };
}
