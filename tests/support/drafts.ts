import { expect } from "./site.ts";

/** Returns locators and helpers for the draft menu, which all utilities share. */
export function getDraftControls(page) {
  const control = page.locator(".drafts");
  const toggle = control.locator("summary");
  const getRow = (title) => control.getByRole("listitem").filter({ has: page.locator("b", { hasText: title }) });
  return {
    toggle,
    getRow,
    status: control.getByRole("status"),
    alert: control.getByRole("alert"),
    async open(title) {
      await toggle.click();
      await getRow(title).getByRole("button").first().click();
    },
    async expectTitles(titles) {
      await toggle.click();
      await expect
        .poll(async () => (await control.locator("li b").allTextContents()).sort())
        .toEqual(titles.toSorted());
      await page.keyboard.press("Escape");
    },
  };
}

/** Fills the storage area `name` to its quota. */
export const fillStorage = (page, name) =>
  page.evaluate((storageName) => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        window[storageName].setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {}
    }
  }, name);
