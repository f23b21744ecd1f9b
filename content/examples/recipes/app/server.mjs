// A booking app. Its in-page tools need no server changes. Run it with:
// PASSWORD=… node server.mjs
import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import express from "express";

const { PASSWORD, API_KEY, PORT = 3000 } = process.env;
if (!PASSWORD) throw new Error("Set PASSWORD to the sign-in password.");

const readText = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const sha256 = (text) => createHash("sha256").update(String(text)).digest();
const isSameSecret = (a, b) => timingSafeEqual(sha256(a), sha256(b));
const sessions = new Map();
const bookings = Array.from({ length: 12 }, (_, index) => (
  { id: `bk-${index + 1}`, date: `2027-03-${index + 10}`, guests: 2 }
));

const app = express();
app.use(express.json(), express.urlencoded(), (req, _res, next) => {
  req.session = sessions.get(/(?:^|; )sid=([\w-]+)/.exec(req.get("Cookie"))?.[1]);
  next();
});

app.get("/", (req, res) => {
  const token = req.session?.csrfToken ?? "";
  res.set("Cache-Control", "no-store");
  res.send(readText("bookings.html").replace('content=""', `content="${token}"`));
});
for (const name of ["bookings.js", "register-tool.js"]) {
  app.get(`/${name}`, (_req, res) => res.type("js").send(readText(name)));
}

app.post("/sign-in", (req, res) => {
  if (!isSameSecret(req.body?.password, PASSWORD)) return res.status(401).send("Wrong password.");
  const id = randomUUID();
  sessions.set(id, { id, csrfToken: randomUUID() });
  res.cookie("sid", id, { httpOnly: true, sameSite: "lax" }).redirect(303, "/");
});

// #region csrf
function requireVisitor(req, res, next) {
  if (!req.session) {
    return res.status(401).json({ message: "Ask the user to sign in." });
  }
  const token = req.get("X-CSRF-Token");
  if (req.method !== "GET" && !isSameSecret(token, req.session.csrfToken)) {
    return res.status(403).json({ message: "Reload the page and try again." });
  }
  next();
}
// #endregion

// #region key
app.use("/api", (req, res, next) => {
  const key = req.get("X-API-Key");
  if (key === undefined) return requireVisitor(req, res, next);
  if (!API_KEY || !isSameSecret(key, API_KEY)) {
    return res.status(401).json({ message: "Invalid API key." });
  }
  // The key authorizes only the manifest's endpoints.
  if (/^\/bookings(\/[\w-]+)?$/.test(req.path)) return next();
  res.status(403).json({ message: "This needs a signed-in visitor." });
});
// #endregion

app.post("/api/sign-out", (req, res) => {
  sessions.delete(req.session.id);
  res.clearCookie("sid").status(204).end();
});

app.get("/api/bookings", (req, res) => {
  const { cursor } = req.query;
  const start = cursor ? bookings.findIndex(({ id }) => id === cursor) : 0;
  if (start < 0) return res.status(400).json({ message: "Unknown cursor. Start again without one." });
  res.json({ bookings: bookings.slice(start, start + 10), next_cursor: bookings[start + 10]?.id });
});

app.patch("/api/bookings/:id", (req, res) => {
  const booking = bookings.find(({ id }) => id === req.params.id);
  const guests = req.body?.guests;
  if (!booking) return res.status(404).json({ message: "No such booking." });
  if (!Number.isInteger(guests) || guests < 1 || guests > 8) {
    return res.status(422).json({ message: "Send guests as an integer from 1 to 8." });
  }
  res.json(Object.assign(booking, { guests }));
});

const server = app.listen(PORT, "127.0.0.1", () => {
  console.log(`Bookings: http://127.0.0.1:${server.address().port}`);
});
