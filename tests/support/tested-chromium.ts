import tested from "../../content/examples/tested.json" with { type: "json" };

/** The pages state the tested Chromium version, so a difference in a newer browser is not a test failure. */
export const isNewerThanTested = (browser) => Number.parseInt(browser.version(), 10) > Number(tested.chromium);
