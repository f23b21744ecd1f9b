import { useState } from "preact/hooks";
import { generateServerFiles } from "../../../core/codegen/server.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { toSitePath } from "../../../ui/site-path.ts";
import type { FormReview } from "../model/review.ts";
import { Switch } from "../switch.tsx";

const FILE_LABELS = {
  "handlers.mjs": "handlers",
  "router.mjs": "router",
  "server.mjs": "server",
  "package.json": "package",
};

const MOUNT_EXAMPLE = `// npm install ajv@8 ajv-formats@3 express-rate-limit@8
import * as site from "./handlers.mjs";
import { toolRouter } from "./router.mjs";

app.use(toolRouter(site)); // After your session middleware, before your CSRF middleware.`;

export function ServerPane({ review: { text, plan } }: { review: FormReview }) {
  const [name, setName] = useState<keyof typeof FILE_LABELS>("handlers.mjs");
  return (
    <>
      <p>
        An Express router with auth, input validation, CORS and a rate limit. You implement <code>handlers.mjs</code>.
        Keep the files beside <code>mcp.json</code> and <code>tools.js</code>, and{" "}
        <a href="#run-it">run them as a standalone server</a>, or add the packages to your own app and mount the router.
      </p>
      <p>
        When mounted, the router handles the tools' paths instead of your app. For endpoints that you already have,
        delete their handlers and{" "}
        <a href={toSitePath("/reference/existing-app/#let-the-bridge-in")}>accept the key yourself</a>.
      </p>
      <CodeBlock title="In your Express app" language="javascript" code={MOUNT_EXAMPLE} />
      <div class="toolbar">
        <Switch name="server-file" label="Server file" options={FILE_LABELS} value={name} onInput={setName} />
      </div>
      <CodeBlock
        title={name}
        fileName={name}
        language={name === "package.json" ? "json" : "javascript"}
        code={generateServerFiles(text, plan)[name]}
      />
    </>
  );
}
