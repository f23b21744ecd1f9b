import { useState } from "preact/hooks";
import { generatePageCode, type PageLanguage } from "../../../core/codegen/page-code.ts";
import { SCRIPT_TAG } from "../../../core/codegen/tags.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { isRepeatClick } from "../../../ui/dom.ts";
import { openInUtility } from "../../../ui/drafts/drafts.ts";
import { toSitePath } from "../../../ui/site-path.ts";
import type { FormReview } from "../model/review.ts";
import { Switch } from "../switch.tsx";

const LANGUAGES = { javascript: "JavaScript", typescript: "TypeScript" };

export function PagePane({ review: { plan } }: { review: FormReview }) {
  const [language, setLanguage] = useState<PageLanguage>("javascript");
  const [errorMessage, setErrorMessage] = useState("");
  const fileName = language === "javascript" ? "tools.js" : "tools.ts";

  function openInPlayground(event: MouseEvent) {
    if (isRepeatClick(event)) return;
    try {
      openInUtility("playground", generatePageCode(plan), "The builder's tools.js");
    } catch (error) {
      setErrorMessage((error as Error).message);
    }
  }
  return (
    <>
      <p>
        Registers the same tools for an <a href={toSitePath("/in-page-api/")}>agent in the browser</a>, which calls your
        endpoints as the signed-in user. Serve it at <code>/tools.js</code> and add the tag to your pages, or import it
        in your bundle. Implement the two functions at the top of the file: <code>csrfHeaders</code> to return your{" "}
        <a href={toSitePath("/reference/existing-app/#sessions-and-csrf")}>CSRF header</a>, and <code>showChange</code>{" "}
        to <a href={toSitePath("/reference/existing-app/#update-the-visible-page")}>update the page</a>.
      </p>
      <CodeBlock title="Script tag" fileName="script-tag.html" language="html" code={SCRIPT_TAG} />
      <div class="toolbar">
        <Switch name="language" label="Language" options={LANGUAGES} value={language} onInput={setLanguage} />
        <button type="button" class="button" onClick={openInPlayground}>
          Open in playground
        </button>
      </div>
      {errorMessage && (
        <p class="error" role="alert">
          {errorMessage}
        </p>
      )}
      <CodeBlock title={fileName} fileName={fileName} language={language} code={generatePageCode(plan, language)} />
    </>
  );
}
