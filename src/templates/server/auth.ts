import { createHash, timingSafeEqual } from "node:crypto";
import type { Request, Response } from "express";
import type { Auth } from "../../core/manifest/auth.ts";
import { HttpError } from "./http-error.ts";
import type { Caller, Site } from "./site.ts";

const hashKey = (text: string) => createHash("sha256").update(text).digest();

/** Under auth of an unknown kind, only visitorFor and agentFor authenticate a caller. */
export function createAuthGuard(auth: Auth, site: Site) {
  const { API_KEY = "" } = process.env;
  if (auth.kind === "apiKey" && !API_KEY) throw new Error("Set API_KEY to the key that agents must send.");

  async function identifyAgent(req: Request) {
    if (auth.kind === "none") return null;
    const token = req.get("Authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
    if (auth.kind === "apiKey") {
      const keys = [req.get(auth.header), /^authorization$/i.test(auth.header) && token];
      return keys.some((key) => key && timingSafeEqual(hashKey(key), hashKey(API_KEY))) ? "key holder" : null;
    }
    return token || auth.kind === "unknown" ? site.agentFor(req, token) : null;
  }

  return {
    headers: auth.kind === "none" ? [] : [auth.kind === "apiKey" ? auth.header : "Authorization"],

    async identifyCaller(req: Request): Promise<Caller> {
      // Another site can make a browser send the cookie, but not this header.
      const isSameOrigin = req.get("Sec-Fetch-Site") === "same-origin";
      const visitor = isSameOrigin && (await site.visitorFor(req));
      return visitor ? { visitor } : { agent: await identifyAgent(req) };
    },

    assertAnonymousAllowed(res: Response) {
      if (auth.kind === "none") return;
      if (auth.kind === "apiKey") throw new HttpError(401, `Send a valid key in ${auth.header}, or sign in.`);
      if (auth.kind === "unknown") throw new HttpError(401, "Send valid credentials, or sign in.");
      res.set("WWW-Authenticate", "Bearer");
      throw new HttpError(401, "Send a valid bearer token, or sign in.");
    },
  };
}
