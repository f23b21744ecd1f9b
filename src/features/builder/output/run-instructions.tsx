import { strToU8, zipSync } from "fflate";
import { generateConsoleCall, generateCurl } from "../../../core/codegen/example-calls.ts";
import { LOCAL_SITE_URL } from "../../../core/codegen/plan.ts";
import { generateServerFiles } from "../../../core/codegen/server.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { downloadFile } from "../../../ui/file-io.ts";
import { toSitePath } from "../../../ui/site-path.ts";
import type { FormReview } from "../model/review.ts";

const EXAMPLE_API_KEY = "dev-key";

function downloadZip({ text, plan }: FormReview) {
  const entries = Object.entries(generateServerFiles(text, plan)).map(([name, code]) => [
    `tool-server/${name}`,
    strToU8(code),
  ]);
  downloadFile("tool-server.zip", zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>);
}

export function RunInstructions({ review }: { review: FormReview }) {
  const { auth, tools } = review.plan;
  // Removes `origin`, so that the example calls the local server even if the endpoint is an absolute URL.
  const firstTool = tools[0] && { ...tools[0], origin: undefined };
  const exportKeyCommand = auth.kind === "apiKey" ? `export API_KEY=${EXAMPLE_API_KEY}\n` : "";
  return (
    <section class="run-it" aria-labelledby="run-it">
      <h2 id="run-it">Run it</h2>
      <p>
        <b>If your app already has these endpoints</b>, it needs no new server. For agents in the browser, add{" "}
        <code>tools.js</code> to its pages and{" "}
        <a href={toSitePath("/reference/command/#inspect-a-live-page")}>inspect one</a>, signed in. For other agents,
        serve <code>mcp.json</code> with <a href={toSitePath("/discovery/#the-three-signals")}>its link tag</a>, and{" "}
        <a href={toSitePath("/reference/existing-app/#let-the-bridge-in")}>authenticate their requests</a>. Then{" "}
        <a href={toSitePath("/reference/agents/")}>connect an agent</a>. The steps below start a new server.
      </p>
      <ol>
        <li>
          <div>
            <h3>Save the files</h3>
            <p>
              {review.errorCount > 0
                ? "Fix the manifest's validation errors first."
                : "The zip contains the manifest, the page code and the server."}
            </p>
          </div>
          <div class="toolbar">
            <button type="button" class="button primary" onClick={() => downloadZip(review)}>
              Save tool-server.zip
            </button>
            {(["mcp.json", "tools.js"] as const).map((name) => (
              <button
                key={name}
                type="button"
                class="button"
                onClick={() => downloadFile(name, generateServerFiles(review.text, review.plan)[name])}
              >
                Save {name}
              </button>
            ))}
          </div>
        </li>
        <li>
          <div>
            <h3>Implement a handler, and start the server</h3>
            <p>
              In <code>handlers.mjs</code>, make a handler <code>{'return { hello: "world" };'}</code>. Until then it
              returns HTTP 501. The server needs Node 20 or later.
              {(auth.kind === "oauth2" || auth.kind === "unknown") && (
                <>
                  {" "}
                  All agents are rejected until you implement <code>agentFor</code>.
                </>
              )}
            </p>
          </div>
          <CodeBlock
            title="In the extracted directory"
            language="shell"
            code={`npm install\n${exportKeyCommand}npm start`}
          />
        </li>
        <li>
          <div>
            <h3>Check it, and call a tool</h3>
            <p>
              <a href={toSitePath("/reference/command/#install")}>Install the CLI</a> first. It finds and reads the
              manifest as an agent would, and never calls a tool; curl does.
            </p>
          </div>
          <div>
            <CodeBlock
              title="In a second terminal"
              language="shell"
              code={`webmcp-spec-browser check ${LOCAL_SITE_URL}`}
            />
            {firstTool && (
              <CodeBlock
                title="First call"
                language="shell"
                code={exportKeyCommand + generateCurl(firstTool, auth, LOCAL_SITE_URL)}
              />
            )}
          </div>
        </li>
        <li>
          <div>
            <h3>Try it in the page</h3>
            <p>
              In a browser with <a href={toSitePath("/in-page-api/#switch-the-api-on")}>WebMCP enabled</a>, open{" "}
              <code>{LOCAL_SITE_URL}</code>.
              {auth.kind !== "none" && (
                <>
                  {" "}
                  The page has no credentials, so its requests are rejected until <code>visitorFor</code> in{" "}
                  <code>handlers.mjs</code> recognizes your session cookie.
                </>
              )}
            </p>
          </div>
          {firstTool && (
            <CodeBlock title="In the browser's console" language="javascript" code={generateConsoleCall(firstTool)} />
          )}
        </li>
      </ol>
      <p class="hint">
        Before you publish, read <a href={toSitePath("/security/")}>Security</a>
        {auth.kind === "apiKey" && ` and replace ${EXAMPLE_API_KEY} with a long random key`}. Then{" "}
        <a href={toSitePath("/reference/agents/")}>connect an agent</a>.
      </p>
    </section>
  );
}
