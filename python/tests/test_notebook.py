from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient


def execute(notebook, folder):
    """Return the outputs of all cells, and every update that a display had."""
    updates = []

    class Client(NotebookClient):
        def process_message(self, message, *place):
            if message["msg_type"].endswith("display_data"):
                updates.append(message["content"]["data"].get("text/html", ""))
            return super().process_message(message, *place)

    Client(notebook, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", ())], updates


@pytest.mark.slow
def test_the_tutorial_runs(tmp_path):
    outputs, _ = execute(nbformat.read(Path(__file__).parents[1] / "tutorial.ipynb", 4), tmp_path)
    assert sum("image/png" in output.get("data", ()) for output in outputs) == 2


def test_progress_and_prints_show_in_the_cell(tmp_path):
    source = """
import ppilab
def mine(data, env):
    print("at work")
    env.progress("<b>half", 1, 2)
    return [[1.0]] * len(data)
ppilab.embed([("A", "B")], mine)
"""
    outputs, updates = execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), tmp_path)
    assert any("at work" in output.get("text", "") for output in outputs)
    assert '<progress value="0.500"></progress>  50% mine: &lt;b&gt;half' in updates
    assert updates[-1] == ""
