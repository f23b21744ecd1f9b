// The application code of the server. Complete each TODO.
import type { Request } from "express";
import { HttpError } from "./http-error.ts";
import type { Identity, Site } from "./site.ts";

// One handler for each tool, called once auth and the schema have passed.
// A signed-in page call has a visitor; a call with credentials has an agent.
// Return the result, or null for a 204. For an error that the caller can fix:
//   throw new HttpError(404, "No such booking.");
// If your app already has a tool's route, delete its handler: the router then
// leaves that route, and protecting it, to your app.
export const handlers: Site["handlers"] = {
  // GENERATED
};

export function throwNotImplemented(name: string) {
  throw new HttpError(501, `${name} is not implemented.`);
}

// TODO: Return the signed-in visitor's id, such as req.session.userId, or null.
// tools.js holds no key, so this is the only way that its calls are authenticated.
// It is called only for same-origin requests.
export async function visitorFor(_req: Request): Promise<Identity> {
  return null;
}

// TODO, unless auth is "none" or an API key: Return the calling agent's id, or
// null. For OAuth2, verify the bearer token's signature, expiry, audience and
// scopes. Until then, agents get a 401. This server does not issue tokens.
export async function agentFor(_req: Request, _token: string | undefined): Promise<Identity> {
  return null;
}

// Other origins whose pages may call tools, such as "https://agent.example".
export const allowedOrigins: string[] = [];

// If mcp.json has full URLs that this app serves, list their origins, such as
// "https://shop.example". Their paths are then served and protected under any
// Host header. Other full URLs are served only under their own host name.
export const ownOrigins: string[] = [];

// The rate limit for each key, agent, visitor, or anonymous IP address.
export const callsPerMinute = 60;
