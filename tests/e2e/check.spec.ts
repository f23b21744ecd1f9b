import { checkStrictly } from "../support/run-check.ts";
import { expect, test } from "../support/site.ts";

for (const page of ["", "reference/hosting/"]) {
  test(`the site passes its own check from /${page}`, async ({ siteUrl }) => {
    const { status, rules, discovery } = await checkStrictly(siteUrl + page);
    const file = `${siteUrl}.well-known/mcp.json`;
    expect(discovery).toMatchObject({ signals: { linkTag: file, linkHeader: file }, agree: true });

    // A well-known path exists only at an origin's root, which a site under a sub-path does not own.
    const isAtRoot = new URL(siteUrl).pathname === "/";
    expect({ status, rules }).toEqual(
      isAtRoot ? { status: 0, rules: [] } : { status: 1, rules: ["manifest-under-sub-path"] },
    );
  });
}
