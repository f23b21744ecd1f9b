import { DOCUMENT_KINDS } from "../../diagnostics/document-kinds.ts";
import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";
import { describeOtherFormat } from "./shared/other-formats.ts";

const DESCRIPTION = describeOtherFormat("openapi", "describes a whole HTTP API");

export const openapiDocument = defineManifestRule({
  id: "openapi-document",
  severity: "error",
  sourceLabel: "convention",
  topic: "Other formats",
  messages: {
    openApi: `${DESCRIPTION} The builder makes a manifest from the operations that you choose.`,
    swagger: DESCRIPTION,
  },
  create: (report) => ({
    document({ kind, variant, root = FILE_START }) {
      if (kind !== "openapi") return;
      // The builder imports only OpenAPI 3.
      if (variant === "swagger") report({ messageId: "swagger", location: root, see: DOCUMENT_KINDS[kind].see });
      else report({ messageId: "openApi", location: root, see: "/builder/#import" });
    },
  }),
});
