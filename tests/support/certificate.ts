import { execFileSync } from "node:child_process";
import path from "node:path";

/** Writes a self-signed certificate for 127.0.0.1 into `directory`, and returns the certificate and key paths. */
export function createCertificate(directory) {
  const cert = path.join(directory, "cert.pem");
  const key = path.join(directory, "key.pem");
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=127.0.0.1";
  const args = [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key];
  execFileSync("openssl", args, { stdio: "pipe" });
  return { cert, key };
}
