"""Checks that the page of report.test works by keyboard, and can be read."""

from benchmarks.browser import Browser
from reading import chosen_line, each, focus_of, line_with, picture, text, texts

# The least contrast of any text with its background, as WCAG 2 defines it.
LEAST_CONTRAST = r"""(() => {
  const light = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((c) => c / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) => {
    const { backgroundImage, backgroundColor } = getComputedStyle(node);
    const opaque = (backgroundImage + backgroundColor).match(/rgb\(.*?\)/);
    return opaque ? opaque[0] : behind(node.parentElement);
  };
  const ratios = [...document.querySelectorAll("body :not(svg *, script)")]
    .filter((node) => node.checkVisibility())
    .filter((node) => [...node.childNodes].some((child) => child.data?.trim()))
    .map((node) => light(getComputedStyle(node).color) / light(behind(node)));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
})()"""
FOCUS_IS_SEEN = """[document.activeElement, document.activeElement.closest("#panes")]
  .some((node) => node && getComputedStyle(node).outlineStyle === "solid")"""


def check_tab_order(browser: Browser) -> None:
    browser.press("Tab")
    assert text(browser, ":focus") == "Skip to the source"
    reached = set()
    while "canvas" not in reached:
        browser.press("Tab")
        assert browser.value(FOCUS_IS_SEEN), focus_of(browser)
        reached.add(focus_of(browser))
    assert set(each(browser, ":is(.bar, .top) :is(input, select)", "node.id")) < reached
    assert {"theme", "next-remark", "source-pane", "zoom-in"} < reached
    roles = {"button", "link", "combobox", "searchbox", "image", "application", "table"}
    for node in browser.call("Accessibility.getFullAXTree")["nodes"]:
        if not node["ignored"] and node["role"]["value"] in roles:
            assert node["name"]["value"], node


def check_keys(browser: Browser) -> None:
    check_tab_order(browser)
    browser.press("2", "Home", "ArrowDown")
    assert (focus_of(browser), chosen_line(browser)) == ("source-pane", 2)
    remarked = each(
        browser, ".stanza:has(.remark) .line:first-child .number", "node.textContent"
    )
    for line in [*remarked, remarked[0]]:
        browser.press("j")
        assert chosen_line(browser) == int(line)
        assert texts(browser, ".margin.chosen .message")[0] in text(browser, "#spoken")
    browser.press("k")
    assert chosen_line(browser) == int(remarked[-1])
    browser.press("f")
    assert texts(browser, ".margin.chosen .diff")

    browser.press("Home", "/", *"scatter(", "Escape")
    assert chosen_line(browser) == line_with("main.c", "void scatter(")
    assert texts(browser, "mark") == ["scatter("] * 2
    browser.press("n")
    assert chosen_line(browser) == line_with("main.c", "  scatter(")
    assert text(browser, "#matches") == "2 of 2 lines"
    browser.press("/", *":7", "Escape")
    assert chosen_line(browser) == 7

    every = texts(browser, ".stable")
    browser.value("document.querySelector('#filter').focus()")
    browser.press("ArrowDown")
    assert "parallelizable" in set(every) - set(texts(browser, ".stable"))
    browser.press("ArrowUp", "Tab")
    assert texts(browser, ".stable") == every

    browser.press("g")
    assert texts(browser, "#generated[hidden]")
    browser.press("g", "?")
    assert "next, previous remark" in text(browser, "#help[open]")
    browser.press("Escape")
    assert not texts(browser, "#help[open]")


def check_timeline(browser: Browser) -> None:
    browser.press("5")
    whole, drawn = text(browser, "#view"), picture(browser)
    views = {whole}
    for key in ("+", "+", "ArrowRight", "-"):
        browser.press(key)
        assert text(browser, "#view") not in views and picture(browser) != drawn
        views.add(text(browser, "#view"))
    browser.press("0")
    assert (text(browser, "#view"), picture(browser)) == (whole, drawn)
    browser.press("]")
    assert "Span 1 of" in text(browser, "#span")
    browser.press("]", "]", "]")
    assert "Span 4 of" in text(browser, "#span")
    place = text(browser, "#span a")
    browser.press("z", "Enter")
    assert f"main.c:{chosen_line(browser)}" == place


def check_colours(browser: Browser) -> None:
    looks = []
    for scheme in ("light", "dark"):
        browser.prefer(scheme)
        browser.settle()
        assert each(browser, "html", "getComputedStyle(node).colorScheme") == [scheme]
        assert browser.value(LEAST_CONTRAST) >= 4.5, scheme
        looks.append(picture(browser))
    browser.press("t")
    assert picture(browser) == looks[0] != looks[1]


def check_narrow_window(browser: Browser) -> None:
    browser.resize(360, 700)
    browser.settle()
    assert browser.value("document.documentElement.scrollWidth") <= 360
    browser.resize(1400, 900)
