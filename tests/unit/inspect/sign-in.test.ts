import { expect, test } from "vitest";
import { readBasicCredentials } from "../../../src/node/browser/credentials.ts";
import { isSignInRedirect } from "../../../src/node/browser/sign-in-redirect.ts";

test.each([
  ["/account", "/login?next=/account", false, true],
  ["/", "/users/sign_in", false, true],
  ["/wp-admin/", "/wp-login.php", false, true],
  ["/#/orders", "/#/login", false, true],
  ["/", "https://accounts.example.test/start", false, true],
  ["/konto", "/anmelden", true, true],
  ["/", "/en/", false, false],
  ["/", "/authors/", false, false],
  ["/blog", "/blog/login-tips", false, false],
  ["/settings", "https://www.shop.test/settings/?tab=1", true, false],
  ["/login", "/auth/login", true, false],
])("isSignInRedirect from %s to %s (password field: %s) is %s", (from, to, hasVisiblePasswordField, expected) => {
  const [requested, final] = [from, to].map((path) => new URL(path, "https://shop.test"));
  const frame = { url: final.href.split("#")[0], urlFragment: final.hash, hasVisiblePasswordField };
  expect(isSignInRedirect(requested, frame)).toBe(expected);
});

test("readBasicCredentials rejects several origins and plain HTTP outside loopback", () => {
  const env = { BASIC_AUTH_USERNAME: "a", BASIC_AUTH_PASSWORD: "b" };
  const [secure, insecure] = [new URL("https://shop.test"), new URL("http://shop.test")];
  expect(() => readBasicCredentials(secure, [secure, insecure], env)).toThrow("one origin");
  expect(() => readBasicCredentials(insecure, [insecure], env)).toThrow("unencrypted");
  expect(readBasicCredentials(insecure, [secure, insecure], {})).toBeUndefined();
});
