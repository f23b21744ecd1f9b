// A standalone server for the tools. An existing Express app needs only
// app.use(toolRouter(site)). This listens on loopback: to publish it, put an
// HTTPS reverse proxy in front.
import type { AddressInfo } from "node:net";
import express from "express";
import * as site from "./handlers.ts";
import { toolRouter } from "./router.ts";

// A placeholder for your site. Put its link and script tags on your own pages.
const HOME_PAGE = `<!doctype html>
<html lang="en">
<title>Tools for agents</title>
<link rel="mcp-manifest" href="/.well-known/mcp.json">
<script type="module" src="/tools.js"></script>
<p>This site has <a href="/.well-known/mcp.json">tools for agents</a>.`;

const app = express().disable("x-powered-by");

// Set PROXIES to the number of proxies, if each appends to X-Forwarded-For.
// Until then that header is ignored, and anonymous callers share one rate limit.
app.set("trust proxy", Number(process.env.PROXIES ?? 0));

app.use((req, res, next) => {
  res.set("Link", '</.well-known/mcp.json>; rel="mcp-manifest"');
  if (req.get("X-Forwarded-Proto") !== "http") return next();
  res.redirect(308, `https://${req.get("Host")}${req.url}`);
});

app.use(toolRouter(site, { isStandalone: true }));

app.get("/", (_req, res) => res.send(HOME_PAGE));

app.use((_req, res) => {
  const methods = res.locals.toolMethods?.join(", ");
  if (methods)
    res
      .status(405)
      .set("Allow", methods)
      .json({ error: `Use ${methods}.` });
  else res.status(404).json({ error: "Not found." });
});

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
