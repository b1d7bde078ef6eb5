// Writes pictures of the page to `test-results`, and the README's picture to `docs`.

import { join } from "node:path";
import { REPOSITORY, test } from "./calculator";

const SCREENS = {
  wide: { width: 1920, height: 1000 },
  desktop: { width: 1360, height: 860 },
  phone: { width: 390, height: 844 },
};

for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(() => {
      test.use({ viewport, colorScheme, hasTouch: screen === "phone" });
      test(`${screen}, ${colorScheme}`, async ({ calculator, page }) => {
        const shoot = (name: string) =>
          page.screenshot({
            path: `test-results/${screen}-${colorScheme}-${name}.png`,
            fullPage: true,
          });
        await calculator.open();
        await calculator.member("position").click();
        await shoot("layout");
        await calculator.tab("Compare rules");
        await shoot("compare");
        await calculator.tab("Code");
        await shoot("code");
        await calculator.open("#example=dump");
        await shoot("values");
        await calculator.open("#example=mat3");
        await calculator.editor.press("ControlOrMeta+End");
        await calculator.editor.pressSequentially("uniform Oops { vec3 v[COUNT]; };");
        await calculator.settled();
        await shoot("error");
      });
    });
  }
}

test("the README's picture", async ({ calculator, page }) => {
  await page.setViewportSize({ width: 1280, height: 842 });
  await calculator.open();
  await calculator.member("position").hover();
  await page.screenshot({ path: join(REPOSITORY, "docs/calculator.png") });
});
