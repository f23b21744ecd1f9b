import { expect, test } from "vitest";
import validateManifest from "../../../src/features/site-tools/validate-manifest.ts";
import released from "../../fixtures/released-json.json" with { type: "json" };
import { maskVolatileValues, repeatReleasedRun } from "./released-json.ts";

test.each(["manifest", "otherFormat", "unreadableTarget", "liveSite", "source", "noTools"])(
  "--json matches the released output for the run %s",
  async (name) => {
    const { actual, expected } = await repeatReleasedRun(name);
    expect(actual).toEqual(expected);
  },
);

test.each(Object.entries(released.validateManifestResults))(
  "validate_manifest matches the released result for %s",
  (file, expected) => {
    expect(maskVolatileValues(validateManifest(released.files[file]))).toEqual(maskVolatileValues(expected));
  },
);
