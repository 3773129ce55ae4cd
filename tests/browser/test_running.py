"""Edit, Run, Stop and Reset, and every example under Pyodide."""

import pytest
from playwright.sync_api import expect

from sitetools.examples import ExampleError, distinct_examples

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

RUN = """async ([address, code]) => {
    const python = await import(`${address}assets/javascripts/python.js`);
    let printed = "";
    await python.run(code, {onProgress() {}, onStart() {}, onText: (text) => (printed += text)});
    return printed;
}"""
PAGE_OUTPUT = "p(ill | positive) = 0.15"


def press(tab, name):
    tab.locator(".example-bar").get_by_role("button", name=name).tap()


def write(tab, code):
    press(tab, "Edit")
    expect(tab.locator(".cm-content")).to_be_focused()
    tab.keyboard.press("Control+a")
    tab.keyboard.insert_text(code)


def run(tab, code, ending):
    write(tab, code)
    press(tab, "Run")
    expect(status(tab)).to_contain_text(ending)
    return tab.locator(".output code").text_content()


def status(tab):
    return tab.locator(".example-bar [role=status]")


def test_every_example_prints_the_same_under_pyodide(visit, host):
    tab = visit("")
    faults = []
    for example in distinct_examples():
        try:
            example.compare(tab.evaluate(RUN, [host.address, example.code.text]))
        except ExampleError as error:
            faults.append(str(error))
    assert not faults, "\n".join(faults)
    assert tab.faults == []


def test_edit_run_and_reset(visit):
    tab = visit("")
    assert run(tab, "import mlnotes as ml\nx = ml.mean([1, 2])\nprint(x)", "Done") == "1.5\n"
    assert tab.locator(".cm-line span").count() >= 4  # highlighted

    traceback = run(tab, "print(x)", "error")
    assert traceback.startswith('Traceback (most recent call last):\n  File "<example>", line 1')
    assert "NameError" in traceback

    run(tab, "import numpy as np\nnp.set_printoptions(precision=1)", "Done")
    assert run(tab, "import numpy as np\nprint(np.array([0.125]))", "Done") == "[0.125]\n"

    markup = "<b>bold</b>"
    assert run(tab, f"print('{markup}')\nraise ValueError('{markup}')", "error").count(markup) == 3
    assert tab.locator(".output b").count() == 0

    assert len(run(tab, "while True: print('flood')", "Too much output")) == 20_000

    assert run(tab, "import sys\nprint(1)\nsys.exit()", "Done") == "1\n"
    assert "standard library only" in run(tab, "import scipy", "error")

    press(tab, "Reset")
    expect(tab.locator(".output code")).to_have_text(PAGE_OUTPUT)
    expect(tab.locator(".cm-editor")).to_have_count(0)
    assert tab.faults == []


def test_typing_after_tab_and_a_double_tap_lose_nothing(visit, host):
    tab = visit("")
    write(tab, "print('kept')")
    tab.keyboard.press("Tab")
    tab.keyboard.type("np")  # Material's keys for the next and the previous page
    tab.locator("[data-action=run]").dblclick(delay=30)
    expect(tab.locator(".output code")).to_have_text("kept")
    assert tab.url == host.address


def test_an_endless_loop_can_be_stopped(visit):
    tab = visit("")
    write(tab, "print('looping')\nwhile True: pass")
    tab.keyboard.press("Shift+Enter")
    expect(tab.locator(".output code")).to_have_text("looping")
    press(tab, "Stop")
    expect(status(tab)).to_have_text("Stopped.")
    assert run(tab, "print('alive')", "Done") == "alive\n"


@pytest.mark.parametrize("name", ["examples.js", "pyodide.asm.wasm", "pyodide.asm.mjs"])
def test_a_failed_download_says_so_and_can_be_retried(visit, host, name):
    tab = visit("it/")
    host.broken.add(name)
    press(tab, "Esegui")
    expect(status(tab)).to_contain_text("Download non riuscito")
    host.broken.clear()
    press(tab, "Esegui")
    expect(status(tab)).to_contain_text(" MB")
    expect(status(tab)).to_have_text("Fatto.")
    expect(tab.locator(".output code")).to_have_text(PAGE_OUTPUT)
