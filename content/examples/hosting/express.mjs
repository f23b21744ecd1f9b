// Run it beside public/ with: API_KEY=dev-key node express.mjs
import { createHash, timingSafeEqual } from "node:crypto";
import express from "express";

const { API_KEY, PORT = 3000 } = process.env;
if (!API_KEY) throw new Error("Set API_KEY.");
const app = express();

// express.static ignores dot directories, so serve this file explicitly.
app.get("/.well-known/mcp.json", (_req, res) => {
  res.set("Access-Control-Allow-Origin", "*");
  res.sendFile("mcp.json", { root: "public/.well-known" }, (error) => {
    if (error && !res.headersSent) res.sendStatus(404);
  });
});

// CORS comes before the key check: a preflight never carries the key.
app.use("/api/mcp", (req, res, next) => {
  res.vary("Origin").set({
    "Access-Control-Allow-Origin": "https://agent.example",
    "Access-Control-Allow-Headers": "Content-Type, X-API-Key",
    "Access-Control-Expose-Headers": "Retry-After",
  });
  if (req.method === "OPTIONS") return res.sendStatus(204);
  const sha256 = (text = "") => createHash("sha256").update(text).digest();
  const keyHash = sha256(req.get("X-API-Key"));
  if (timingSafeEqual(keyHash, sha256(API_KEY))) return next();
  res.status(401).json({ error: "Send a valid key in X-API-Key." });
});

// Add your rate limiter and your tools here. This one is a stub.
app.post("/api/mcp/check_stock", express.json(), (req, res) => {
  const sku = req.body?.sku;
  if (typeof sku === "string") res.json({ sku, quantity: 0 });
  else res.status(400).json({ error: "Send sku as a string." });
});

app.use((_req, res, next) => {
  res.links({ "mcp-manifest": "/.well-known/mcp.json" });
  next();
});
app.use(express.static("public"));
app.get("/{*page}", (_req, res) => {
  res.sendFile("index.html", { root: "public" });
});

const server = app.listen(PORT, "127.0.0.1", (error) => {
  if (error) throw error;
  console.log(`http://127.0.0.1:${server.address().port}`);
});
