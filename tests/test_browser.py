"""The course in a real JupyterLab, at 1366×768."""

import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from .course import CHAPTERS, LECTURE, cells, explorer_cells
from .lab import MARKS, PANEL, SCREEN, running_lab

expect.set_options(timeout=30_000)
FAULTS = "[role=alert], [data-mime-type='application/vnd.jupyter.stderr']"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with running_lab(browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close()


def title(slide):
    return slide.source.splitlines()[0].strip("# ")


def explorers(notebook, name):
    found = notebook.locator(".jp-CodeCell").filter(has_text=re.compile(r"explorers\.\w+\("))
    expect(found).to_have_count(len(explorer_cells(name)))
    return found.all()


def expect_saved_pictures(lab, notebook, name):
    for cell in explorers(notebook, name):
        lab.show(cell)
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
        expect(cell.locator(".jp-RenderedMarkdown")).to_contain_text(re.compile(r"\d"))
    expect(notebook).not_to_contain_text("model not found")


def test_the_server_keeps_its_token_and_stays_on_loopback(server):
    assert server.info["hostname"] in ("localhost", "127.0.0.1")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(server.info["url"] + "api/contents")


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_unrun_then_live_then_saved_and_reopened(lab, name):
    notebook = lab.open(name)
    expect_saved_pictures(lab, notebook, name)

    lab.run(name)
    for cell in explorers(notebook, name):
        picture, caption = cell.locator(MARKS), cell.locator("[role=status]")
        lab.show(picture)
        top = cell.locator(".widget-slider").first.bounding_box()["y"]
        box = caption.bounding_box()
        assert box["y"] + box["height"] - top < 560, "must fit with the browser's own bars too"
        for handle in cell.locator(".noUi-handle").all():
            handle.focus()
            pixels, words = picture.screenshot(), caption.inner_text()
            handle.press("ArrowRight")
            expect(caption).not_to_have_text(words)
            assert picture.screenshot() != pixels
    expect(notebook.locator(FAULTS)).to_have_count(0)

    unrun = (lab.folder / name).read_bytes()
    lab.command("docmanager:save")
    assert (lab.folder / name).read_bytes() != unrun
    lab.close()
    notebook = lab.open(name)
    expect_saved_pictures(lab, notebook, name)

    lab.run(name)
    cell = explorers(notebook, name)[0]
    lab.show(cell.locator(MARKS))
    words = cell.locator("[role=status]").inner_text()
    cell.locator(".noUi-handle").first.press("ArrowLeft")
    expect(cell.locator("[role=status]")).not_to_have_text(words)


def test_a_drag_ends_on_its_last_value_and_a_rerun_leaves_no_widgets_behind(lab):
    notebook = lab.run(CHAPTERS[4])
    cell = explorers(notebook, CHAPTERS[4])[2]
    lab.show(cell.locator(MARKS))
    cell.locator(".noUi-handle").first.hover()
    lab.page.mouse.down()
    lab.page.mouse.move(SCREEN["width"] - 50, 300, steps=60)
    lab.page.mouse.up()
    expect(cell.locator("[role=status]")).to_contain_text("At m = 10³⁰⁰ ")

    open_widgets = f"""async () => {{
        const reply = await {PANEL}.sessionContext.session.kernel.requestCommInfo({{}});
        return Object.keys(reply.content.comms).length;
    }}"""
    before = lab.page.evaluate(open_widgets)
    lab.run(CHAPTERS[4])
    assert lab.page.evaluate(open_widgets) == before
    expect(notebook.locator(MARKS)).to_have_count(3)


@pytest.mark.parametrize("name", LECTURE)
def test_every_slide_fits_and_its_sliders_are_live(lab, name):
    notebook = lab.run(name)
    lab.show(notebook.locator(".jp-Cell").first)
    notebook.locator("h1").click()
    lab.command("deck:start")
    slides = [c for c in cells(name) if c.metadata.get("slideshow") == {"slide_type": "slide"}]
    shown, live = notebook.locator(".jp-Cell.jp-deck-mod-visible"), 0
    try:
        for slide in slides:
            expect(shown.first).to_contain_text(title(slide))
            for cell in shown.all():
                expect(cell).to_be_in_viewport(ratio=0.999)
            wide = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"
            assert shown.locator(".cm-scroller, .jp-RenderedHTMLCommon").evaluate_all(wide) == 0
            if shown.locator(MARKS).count():
                live += 1
                assert shown.locator(MARKS).bounding_box()["width"] > 900
                words = shown.locator("[role=status]").inner_text()
                shown.locator(".noUi-handle").first.press("ArrowRight")
                expect(shown.locator("[role=status]")).not_to_have_text(words)
                shown.locator("h2").click()
            lab.page.keyboard.press("ArrowRight")
        for slide in slides[-2::-1]:
            lab.page.keyboard.press("ArrowLeft")
            expect(shown.first).to_contain_text(title(slide))
        expect(notebook.locator(".jp-collapseHeadingButton.jp-mod-collapsed")).to_have_count(0)
    finally:
        lab.command("deck:stop")
    assert live == len(explorer_cells(name))


def test_upload_choose_a_column_and_save(lab, tmp_path):
    upload = tmp_path / "$my$ <i>screen.csv"
    upload.write_text("id,p_day1,p_day2\n<img src=x>,0.9,0.001\n=SUM(A1),0.8,0.4\n")
    (cell,) = explorers(lab.run(CHAPTERS[-1]), CHAPTERS[-1])
    lab.show(cell.locator(MARKS))
    large = tmp_path / "large.csv"
    large.write_text("p\n" + "0.123456789\n" * 10**6)
    for file in (large, upload):
        with lab.page.expect_file_chooser() as chooser:
            cell.locator(".widget-upload").click()
        chooser.value.set_files(file)
        expect(cell).to_contain_text(f"{file.name}: {'1,000,000' if file is large else 'The'}")
    expect(cell.locator("[role=alert]")).to_contain_text("'p_day1' or 'p_day2'")
    expect(cell.locator(MARKS)).to_have_count(0)

    cell.get_by_label("column").select_option("p_day2")
    expect(cell.locator("[role=status]")).to_contain_text(f"In {upload.name} at α = 0.05, 1 pass")
    expect(cell.locator("td").first).to_have_text("<img src=x>")

    cell.get_by_label("save as").fill("out.csv")
    cell.get_by_role("button", name="Save CSV").click()
    expect(cell).to_contain_text("Saved out.csv")
    assert (lab.folder / "out.csv").read_text("utf-8-sig").splitlines() == [
        "id,p_day1,p_day2,p_holm",
        "<img src=x>,0.9,0.001,0.002",
        "'=SUM(A1),0.8,0.4,0.4",
    ]
    cell.get_by_role("button", name="Save CSV").click()
    expect(cell.locator("[role=alert]")).to_contain_text("out.csv exists")
