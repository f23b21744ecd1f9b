import { useState } from "preact/hooks";
import { generateCurl } from "../../../core/codegen/example-calls.ts";
import { LOCAL_SITE_URL } from "../../../core/codegen/plan.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { TextField } from "../form/field.tsx";
import type { FormReview } from "../model/review.ts";

const PAGE_SIZE = 20;

const CREDENTIAL_HINTS = {
  apiKey: "Set API_KEY in your shell first.",
  oauth2: "Set ACCESS_TOKEN in your shell first, to a token from your token URL.",
  none: "",
  unknown: "Add your own credentials.",
};

export function CurlPane({ review }: { review: FormReview }) {
  const { auth, tools } = review.plan;
  const [siteUrl, setSiteUrl] = useState(LOCAL_SITE_URL);
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const origin = /^https?:\/\//i.test(siteUrl.trim()) && URL.canParse(siteUrl) ? new URL(siteUrl).origin : undefined;
  return (
    <>
      <p>One command for each tool, for sh, bash or zsh, with example arguments. {CREDENTIAL_HINTS[auth.kind]}</p>
      <TextField
        id="curl-site-url"
        label="Site URL"
        placeholder={LOCAL_SITE_URL}
        value={siteUrl}
        onInput={setSiteUrl}
        hint={!origin && `Expected a URL that starts with https:// or http://. The commands use ${LOCAL_SITE_URL}.`}
      />
      {tools.slice(0, visibleCount).map((tool) => (
        <CodeBlock
          key={tool.index}
          title={tool.name}
          language="shell"
          code={generateCurl(tool, auth, origin ?? LOCAL_SITE_URL)}
          fileName={`${tool.name.replace(/[^\w-]/g, "_")}.sh`}
        />
      ))}
      {tools.length > visibleCount && (
        <button type="button" class="button" onClick={() => setVisibleCount(visibleCount * 5)}>
          Show more ({tools.length - visibleCount} left)
        </button>
      )}
    </>
  );
}
