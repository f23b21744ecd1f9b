import { registerPageTool } from "./register-tool.js";

const $ = (selector) => document.querySelector(selector);

// #region request
const csrfToken = document.querySelector('meta[name="csrf-token"]');

async function callApi(method, path, { body, signal } = {}) {
  const response = await fetch(path, {
    method,
    headers: {
      "Content-Type": "application/json",
      "X-CSRF-Token": csrfToken.content,
    },
    body: body && JSON.stringify(body),
    signal,
    // Following a redirect could repeat a write at another URL, or send the
    // token to another origin.
    mode: "same-origin",
    redirect: method === "GET" ? "follow" : "error",
  }).catch((error) => {
    if (method === "GET") throw error;
    throw new Error("Redirected or disconnected. The change may have been " +
      "made: check before you repeat it.");
  });
  if (response.status === 401) handleSignOut();
  const text = await response.text();
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok) {
    throw new Error(`HTTP ${response.status}: ${text.slice(0, 300)}`);
  }
  // Many apps return their sign-in page, with a 200, when a session expires.
  if (text && type.includes("html")) {
    throw new Error("Expected JSON, got HTML.");
  }
  return text && type.includes("json") ? JSON.parse(text) : { done: true };
}
// #endregion

// #region path
function getBookingPath(id) {
  // Encoding is not enough: ".." and "" would still name another path.
  if (typeof id !== "string" || !/^[\w-]+$/.test(id)) {
    throw new Error("Send id exactly as list_bookings returned it.");
  }
  return `/api/bookings/${id}`;
}
// #endregion

// #region pages
const listBookings = {
  name: "list_bookings",
  description: "List the visitor's bookings, ten at a time. Returns " +
    "bookings, and next_cursor while there are more.",
  inputSchema: {
    type: "object",
    properties: {
      cursor: { type: "string", description: "The last call's next_cursor" },
    },
  },
  annotations: { readOnlyHint: true },
  execute({ cursor }, { signal }) {
    const query = new URLSearchParams(cursor ? { cursor } : {});
    return callApi("GET", `/api/bookings?${query}`, { signal });
  },
};
// #endregion

// #region update
// The page's number inputs also call this.
async function setGuests({ id, guests }) {
  const path = getBookingPath(id);
  const booking = await callApi("PATCH", path, { body: { guests } });
  showBooking(booking);
  return booking;
}

const changeGuests = {
  name: "set_guests",
  description: "Change how many guests a booking is for. Returns the booking.",
  inputSchema: {
    type: "object",
    properties: {
      id: { type: "string", description: "An id from list_bookings" },
      guests: { type: "integer", description: "From 1 to 8" },
    },
    required: ["id", "guests"],
  },
  execute: setGuests,
};
// #endregion

const showError = (error) => { $("[role=status]").textContent = error.message; };

function showBooking({ id, date, guests }) {
  let input = document.getElementById(id);
  if (!input) {
    input = Object.assign(document.createElement("input"), { id, type: "number" });
    input.onchange = () => setGuests({ id, guests: input.valueAsNumber }).catch(showError);
    const label = document.createElement("label");
    label.append(`Guests on ${date} `, input);
    $("ul").appendChild(document.createElement("li")).append(label);
  }
  input.value = guests;
}

function showPage(isSignedIn, isBookingsView, signal) {
  $("#sign-in").hidden = isSignedIn;
  $("#bookings").hidden = !isBookingsView;
  $("ul").replaceChildren();
  if (!isBookingsView) return;
  callApi("GET", "/api/bookings", { signal })
    .then(({ bookings }) => bookings.forEach(showBooking))
    .catch((error) => signal.aborted || showError(error));
}

// #region lifetime
let viewController = new AbortController();

function render() {
  viewController.abort(); // Unregisters the previous view's tools.
  viewController = new AbortController();
  const isSignedIn = csrfToken.content !== "";
  const isBookingsView = isSignedIn && location.hash !== "#/help";
  showPage(isSignedIn, isBookingsView, viewController.signal);
  if (!isBookingsView) return;
  registerPageTool(listBookings, viewController.signal);
  registerPageTool(changeGuests, viewController.signal);
}

function handleSignOut() {
  csrfToken.content = "";
  render();
}

addEventListener("hashchange", render);
render();
// #endregion

$("#sign-out").onclick = () => callApi("POST", "/api/sign-out").then(handleSignOut, showError);
