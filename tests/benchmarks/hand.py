"""A hand that moves once a frame, and an eye that counts the new pictures."""

from typing import NamedTuple

COUNT_CANVAS_IMAGES = """() => {
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
    if (image instanceof HTMLImageElement) window.imagesDrawn = (window.imagesDrawn ?? 0) + 1;
    return draw.call(this, image, ...rest);
  };
}"""

# Playwright's own mouse cannot move this often, so it only presses and lets go.
WAVE = """async ({ x, y, dx, dy, seconds, swings, picture }) => {
  const look = new Function("root", `return ${picture}`);
  const target = document.elementFromPoint(x, y);
  const root = target.closest(".lsl-explorer");
  const frame = () => new Promise(requestAnimationFrame);
  let [last, shown, changed, spot] = [look(root), 0, 0, null];
  const watch = () => {
    const now = look(root);
    if (now && now !== last) [last, shown, changed] = [now, shown + 1, performance.now()];
  };
  const start = performance.now();
  while (performance.now() - start < 1000 * seconds) {
    const phase = (swings * (performance.now() - start)) / 1000;
    const swing = Math.abs(((phase * 4 + 3) % 4) - 2) - 1; // to and fro, `swings` times a second
    spot = { clientX: x + dx * swing, clientY: y + dy * swing };
    const event = { ...spot, bubbles: true, view: window, buttons: 1, isPrimary: true };
    target.dispatchEvent(new PointerEvent("pointermove", { ...event, pointerType: "mouse" }));
    target.dispatchEvent(new MouseEvent("mousemove", event));
    await frame();
    watch();
  }
  const stopped = performance.now();
  const rate = shown / ((stopped - start) / 1000);
  while (performance.now() - Math.max(changed, stopped) < 700) watch(await frame());
  return [rate, Math.max(changed - stopped, 0)];
}"""

# The ms from running the cell until each of the things is there.
FIRST_SIGHT = """(things) => {
  const start = performance.now();
  jupyterapp.commands.execute("notebook:run-all-cells");
  return Promise.all(things.map(async (thing) => {
    const look = new Function(`return ${thing}`);
    while (!look() && performance.now() - start < 60000) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }));
}"""

ANY_PICTURE = (
    "[...root.querySelectorAll('.lsl-marks path, [data-readout]')]"
    ".map((e) => e.getAttribute('d') ?? e.textContent).join()"
)


class Move(NamedTuple):
    rate: float  # new pictures a second, counting at most one a frame
    trail: float  # ms from the hand's stopping to the last new picture


def refit_rate(page, explorer, seconds):
    """An explorer's new pictures a second, while its first point moves."""
    point, dx, swings = explorer.locator(".lsl-handle").first, 60, 1
    # Lesson 12's offset has only 25 stops. To meet one each frame, sweep them all from the middle.
    if explorer.locator(".lsl-sets-power").count():
        explorer.scroll_into_view_if_needed()
        offset = explorer.locator(".lsl-sets-power").get_by_role("textbox")
        offset.fill("6")
        offset.press("Enter")
        page.wait_for_timeout(500)
        dx, swings = explorer.locator(".lsl-marks").first.bounding_box()["width"] / 2.2, 2
    return wave(page, point, ANY_PICTURE, dx, 60, seconds, swings).rate


def wave(page, element, picture, dx, dy, seconds=3, swings=1):
    for _ in range(3):  # cells are laid out only as they come into view, which shifts the page
        element.evaluate("(e) => e.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(300)
    box = element.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    options = {"x": x, "y": y, "dx": dx, "dy": dy, "seconds": seconds, "picture": picture}
    result = Move(*page.evaluate(WAVE, options | {"swings": swings}))
    page.mouse.up()
    return result
