import { FILE_START } from "../../json/location.ts";
import { defineManifestRule } from "./define-rule.ts";

const MEGABYTE = 1024 * 1024;

export const fileTooLarge = defineManifestRule({
  id: "file-too-large",
  severity: "error",
  sourceLabel: "guidance",
  topic: "File",
  messages: {
    bytes: ({ max }: { max: number }) =>
      `The file is over ${max % MEGABYTE ? `${max} bytes` : `${max / MEGABYTE} MB`}, so it was not read. Check that it is the right file.`,
    values: ({ max }: { max: number }) =>
      `The file has over ${max / 1e6} million values, so it was not read. Check that it is the right file.`,
  },
  create: (report) => ({
    document({ exceededLimit: limit }) {
      if (limit && limit.unit !== "levels") report({ messageId: limit.unit, args: limit, location: FILE_START });
    },
  }),
});
