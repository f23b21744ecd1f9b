import type { Request } from "express";
import type { ToolArguments } from "../../core/http/request.ts";

/** An id, or an object with one. */
export type Identity = string | number | { id?: unknown } | null | undefined;

export interface Caller {
  visitor?: Identity;
  agent?: Identity;
}

/** What handlers.mjs exports. */
export interface Site {
  handlers: Record<string, (input: ToolArguments, context: Caller & { req: Request }) => unknown>;
  visitorFor(req: Request): Promise<Identity>;
  agentFor(req: Request, token: string | undefined): Promise<Identity>;
  allowedOrigins: string[];
  ownOrigins?: string[];
  callsPerMinute: number;
}
