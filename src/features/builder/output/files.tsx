import { useState } from "preact/hooks";
import { LINK_TAG, LINK_VALUE, MANIFEST_PATH } from "../../../core/codegen/tags.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { toSitePath } from "../../../ui/site-path.ts";
import { createLazyComponent } from "../lazy.tsx";
import type { FormReview } from "../model/review.ts";
import { Switch } from "../switch.tsx";

const LABELS = { manifest: "Manifest", discovery: "Links", page: "Page", server: "Server", curl: "curl" };

function ManifestPane({ text }: { text: string }) {
  return (
    <>
      <p>
        Serve it at <code>{MANIFEST_PATH}</code>, as <code>application/json</code>. The generated server does this. For
        other servers, see <a href={toSitePath("/reference/hosting/")}>hosting</a>.
      </p>
      <CodeBlock title="mcp.json" fileName="mcp.json" language="json" code={text} />
    </>
  );
}

function LinksPane() {
  return (
    <>
      <p>
        Put this tag in the <code>head</code> of every page, so that agents can{" "}
        <a href={toSitePath("/discovery/")}>find the manifest</a>.
      </p>
      <CodeBlock title="Link tag" fileName="link-tag.html" language="html" code={LINK_TAG} />
      <p>Optionally, send the same link as a response header. The generated server has both.</p>
      <CodeBlock title="Link header" fileName="link-header.txt" language="http" code={`Link: ${LINK_VALUE}`} />
    </>
  );
}

/** Each code generator loads when its pane is selected, so that it does not delay the first render. */
const CODE_PANES = {
  page: createLazyComponent(async () => (await import("./page-pane.tsx")).PagePane),
  server: createLazyComponent(async () => (await import("./server-pane.tsx")).ServerPane),
  curl: createLazyComponent(async () => (await import("./curl-pane.tsx")).CurlPane),
};

function CodePane({ name, review }: { name: keyof typeof CODE_PANES; review: FormReview }) {
  const Pane = CODE_PANES[name];
  const { skippedToolCount } = review.plan;
  return (
    <>
      {skippedToolCount > 0 && (
        <p class="warning">Tools omitted: {skippedToolCount}. Each needs a valid name, endpoint and method.</p>
      )}
      <Pane review={review} />
    </>
  );
}

export function FilesPane({ review }: { review: FormReview }) {
  const [pane, setPane] = useState<keyof typeof LABELS>("manifest");
  return (
    <section class="files" aria-labelledby="files">
      <h2 id="files">Your files</h2>
      <Switch name="file" label="File to show" options={LABELS} value={pane} onInput={setPane} />
      <div key={pane} class="pane">
        {pane === "manifest" && <ManifestPane text={review.text} />}
        {pane === "discovery" && <LinksPane />}
        {pane !== "manifest" && pane !== "discovery" && <CodePane name={pane} review={review} />}
      </div>
    </section>
  );
}
