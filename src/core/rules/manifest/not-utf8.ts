import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";

export const notUtf8 = defineManifestRule({
  id: "not-utf8",
  severity: "error",
  sourceLabel: "guidance",
  topic: "File",
  messages: { notUtf8: "The file is not UTF-8 text. Save it again with the encoding set to UTF-8." },
  create: (report) => ({
    document({ hasInvalidEncoding }) {
      if (hasInvalidEncoding) report({ messageId: "notUtf8", location: FILE_START });
    },
  }),
});
