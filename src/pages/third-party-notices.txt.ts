import { findBrowserPackageDirectories, generateLicenseNotices } from "../render/license-notices.ts";

export const GET = async (): Promise<Response> =>
  new Response(await generateLicenseNotices("This site", findBrowserPackageDirectories()));
